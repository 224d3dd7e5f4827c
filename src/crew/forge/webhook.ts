import type { Crew } from '../crew.ts'
import type { PublicRequest } from '../public.ts'
export declare function receiveWebhook(crew: Crew, request: PublicRequest): Promise<Response>
