import type { ChangedFile, FileDiff } from '../../../contracts/changes.ts'
import type { Crew } from '../../crew.ts'
export declare function readFiles(crew: Crew, id: string): Promise<ChangedFile[]>
export declare function readDiff(crew: Crew, id: string, path: string): Promise<FileDiff>
