import type { Health, Incident, Range, Series } from '../../contracts/crew/monitor.ts'
import type { Crew } from '../crew.ts'
export declare function readHealth(crew: Crew, projectId: string): Promise<Health>
export declare function readSeries(crew: Crew, projectId: string, range: Range, monitorId?: string): Promise<Series>
export declare function listIncidents(crew: Crew, projectId: string, before?: string): Promise<Incident[]>
