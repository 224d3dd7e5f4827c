import type { Schema } from '../schema.ts'

export interface NodesTables {}

export const NODES: Schema = {}
