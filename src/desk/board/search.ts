// Letter case is folded here and not by the database, because SQLite folds only ASCII and PostgreSQL follows its locale.
import { type Expression, type ExpressionBuilder, sql, type SqlBool } from 'kysely'
import type { TaskFields } from '../../contracts/tasks.ts'
import type { Tables } from '../../store/tables.ts'

/** Stands around each label. Folding takes it out of all other text. */
const FENCE = '\u001f'
const MAX_NUMBER = 2 ** 31 - 1
const TERM = /(?:(label|priority):)?(?:"([^"]*)"|(\S+))/gi

/** Lowering alone gives a Greek sigma two forms, and leaves ß apart from SS. */
const fold = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\p{Cc}\s]+/gu, ' ')

export function searchText({
  title,
  description,
  labels,
}: Pick<TaskFields, 'title' | 'description' | 'labels'>): string {
  return `${fold(title)}\n${fold(description)}${FENCE}${labels.map((label) => fold(label) + FENCE).join('')}`
}

const holds = (text: string): Expression<SqlBool> =>
  sql`search_text like ${`%${text.replace(/[%_!]/g, '!$&')}%`} escape '!'`

/** A task must match every term. Quotes make one term of several words. */
export const matching =
  (search: string) =>
  (where: ExpressionBuilder<Tables, 'tasks'>): Expression<SqlBool> =>
    where.and(
      [...search.matchAll(TERM)].map(([, field, quoted, word]) => {
        const text = quoted ?? word!
        if (field?.toLowerCase() === 'label') return holds(FENCE + fold(text) + FENCE)
        if (field) return where('priority', '=', fold(text).toLowerCase() as TaskFields['priority'])
        const number = Number(/^#(\d+)$/.exec(word ?? '')?.[1])
        return number <= MAX_NUMBER ? where('number', '=', number) : holds(fold(text))
      }),
    )
