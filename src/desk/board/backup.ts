import type { Desk } from '../desk.ts'
export declare function exportDesk(desk: Desk): Promise<{ name: string; content: Blob }>
export declare function importDesk(desk: Desk, json: string): Promise<{ message: string }>
