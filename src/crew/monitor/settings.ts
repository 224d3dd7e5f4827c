import type { MonitorSettings } from '../../contracts/crew/monitor.ts'
import type { Crew } from '../crew.ts'
import { PartSettings } from '../settings.ts'
export const MONITORING = new PartSettings<MonitorSettings>('monitoring', { report: '09:00', watchEvery: '5m' })
export declare function changeMonitoring(
  crew: Crew,
  projectId: string,
  changes: Partial<MonitorSettings>,
): Promise<void>
