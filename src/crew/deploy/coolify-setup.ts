import type { CoolifyAccess, CoolifyTrial } from '../../contracts/crew/deploy.ts'
import type { Crew } from '../crew.ts'

export declare function tryCoolify(crew: Crew, projectId: string, access: CoolifyAccess): Promise<CoolifyTrial>
export declare function connectCoolify(crew: Crew, projectId: string, access: CoolifyAccess): Promise<CoolifyTrial>
export declare function registerWebhook(
  crew: Crew,
  projectId: string,
  replace: boolean,
): Promise<{ status: 'registered' | 'taken'; detail: string }>
