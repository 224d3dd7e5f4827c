import type { McpServer, ShownMcpServer } from '../contracts/engine.ts'
import type { Desk } from './desk.ts'

export declare function saveMcpServer(desk: Desk, projectId: string, server: McpServer): Promise<void>
export declare function removeMcpServer(desk: Desk, projectId: string, name: string): Promise<void>
export const shownMcpServers = (_desk: Desk, _projectId: string): ShownMcpServer[] => []
export const mcpSecrets = (_desk: Desk, _projectId: string): string[] => []
