import { ACCESS, type AccessTables } from './access.ts'
import { ACCOUNTS, type AccountsTables } from './accounts.ts'
import { NODES, type NodesTables } from './nodes.ts'
import { PHONE, type PhoneTables } from './phone.ts'
import { SECRETS, type SecretsTables } from './secrets.ts'
import { STORAGE, type StorageTables } from './storage.ts'
import { USAGE, type UsageTables } from './usage.ts'
import { WORKSPACE_CODER, type WorkspaceCoderTables } from './workspace-coder.ts'
import { WORKSPACES, type WorkspacesTables } from './workspaces.ts'

export type HostingTables = AccountsTables &
  AccessTables &
  SecretsTables &
  NodesTables &
  StorageTables &
  PhoneTables &
  WorkspacesTables &
  WorkspaceCoderTables &
  UsageTables

/** Part of a migration: once released, a change is a new migration. */
export const HOSTING_SCHEMA = {
  ...ACCOUNTS,
  ...ACCESS,
  ...SECRETS,
  ...NODES,
  ...STORAGE,
  ...PHONE,
  ...WORKSPACES,
  ...WORKSPACE_CODER,
  ...USAGE,
}

/** The columns that hosting adds to earlier tables. All are text, and null on a box that is not hosted. */
export const HOSTING_COLUMNS: Record<string, string[]> = {
  projects: ['seat', 'fenced_at', 'maker_id'],
  chat_messages: ['user_id'],
  timeline: ['writer_id'],
  runs: ['user_id'],
  jobs: ['user_id', 'node'],
  tasks: ['node'],
  gitea_links: ['provided_at'],
  queue: ['actor'],
  deployments: ['node', 'errand_end'],
}
