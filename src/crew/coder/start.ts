import type { JobContext } from '../jobs.ts'
import type { Mission } from '../missions/specialist.ts'

/** `taskId` names a task of the board to take on. Otherwise a task is made of the title and the brief. */
export declare function startCoder(
  context: JobContext,
  mission: Mission<{ taskId?: string; isUrgent?: boolean } | undefined>,
): Promise<void>
