import type { Schema } from '../schema.ts'

export interface DeployTables {}

export const DEPLOY: Schema = {}
