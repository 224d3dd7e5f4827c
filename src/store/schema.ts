import type { ColumnDataType, Kysely } from 'kysely'
import type { Tables } from './tables.ts'

export type Columns = Record<string, ColumnDataType>

export const texts = (names: string): Columns => Object.fromEntries(names.split(' ').map((name) => [name, 'text']))

/** A table's first column is its key. An index is the names of its columns, after `unique` if it is. */
export type Schema = Record<string, { columns: Columns; indexes?: string[] }>

export async function createTable(db: Kysely<Tables>, name: string, columns: Columns): Promise<void> {
  let table = db.schema.createTable(name)
  for (const [index, [column, type]] of Object.entries(columns).entries())
    table = table.addColumn(column, type, (definition) => (index === 0 ? definition.primaryKey() : definition))
  await table.execute()
  if ('run_id' in columns) await db.schema.createIndex(`${name}_by_run`).on(name).column('run_id').execute()
}

export async function createSchema(db: Kysely<Tables>, schema: Schema): Promise<void> {
  for (const [name, { columns, indexes = [] }] of Object.entries(schema)) {
    await createTable(db, name, columns)
    for (const words of indexes.map((index) => index.split(' '))) {
      const on = words.filter((word) => word !== 'unique')
      const index = db.schema
        .createIndex(`${name}_by_${on.join('_')}`)
        .on(name)
        .columns(on)
      await (on.length < words.length ? index.unique() : index).execute()
    }
  }
}
