// How the audit log reads, on a page and in a terminal.

export const PAGE_ENTRIES = 50

/** Each stands before an entry's subject. */
export const DEEDS = {
  'review.approved': 'Approved',
  'review.rejected': 'Rejected',
  'request.approved': 'Allowed',
  'request.remembered': 'Allowed for good',
  'request.denied': 'Denied',
  'request.answered': 'Answered',
  'spec.approved': 'Approved the spec of',
  'spec.rejected': 'Sent back the spec of',
  'task.returned': 'Sent back the changes of',
  'task.merged': 'Merged',
  'deploy.ordered': 'Ordered',
  'member.added': 'Added',
  'member.changed': 'Changed the role of',
  'member.removed': 'Removed',
  'project.removed': 'Removed the project',
}

export const WAYS = {
  machine: 'on the server',
  session: 'in a browser',
  token: 'with an API token',
  chat: 'in the chat',
  none: 'by itself',
}
