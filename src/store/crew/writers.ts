import type { Schema } from '../schema.ts'

export interface WritersTables {}

export const WRITERS: Schema = {}
