import type { Crew } from '../crew.ts'
import type { PublicRequest } from '../public.ts'
export declare function serveSupport(crew: Crew, request: PublicRequest): Promise<Response>
