import type { Monitor, MonitorFields, NewMonitor } from '../../contracts/crew/monitor.ts'
import type { Crew } from '../crew.ts'
export declare function addMonitor(crew: Crew, projectId: string, fields: NewMonitor): Promise<{ id: string }>
export declare function changeMonitor(crew: Crew, id: string, changes: Partial<MonitorFields>): Promise<void>
export declare function removeMonitor(crew: Crew, id: string): Promise<void>
export declare function checkNow(crew: Crew, id: string): Promise<Monitor>
