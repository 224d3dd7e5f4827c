import type { AuditEntry } from '../../contracts/hosting/access.ts'
import { PAGE_ENTRIES } from '../../contracts/hosting/audit-words.ts'
import type { Db } from '../../store/database.ts'

export function listAudit(db: Db, { project, before }: { project?: string; before?: string }): Promise<AuditEntry[]> {
  return db
    .selectFrom('audit')
    .select(['id', 'created_at as at', 'project_id as projectId', 'project_name as projectName'])
    .select(['user_id as userId', 'user_name as userName', 'via', 'credential_id as credentialId'])
    .select(['action', 'subject', 'subject_id as subjectId', 'commit_id as commit', 'hash'])
    .$if(project !== undefined, (entries) => entries.where('project_id', '=', project!))
    .$if(before !== undefined, (entries) => entries.where('id', '<', before!))
    .orderBy('id', 'desc')
    .limit(PAGE_ENTRIES)
    .execute()
}
