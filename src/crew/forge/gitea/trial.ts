import type { GiteaAccess, GiteaTrial } from '../../../contracts/crew/forge.ts'
import type { Crew } from '../../crew.ts'
export declare function tryToken(crew: Crew, id: string, access: GiteaAccess): Promise<GiteaTrial>
