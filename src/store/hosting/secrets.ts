import type { Schema } from '../schema.ts'

export interface SecretsTables {}

export const SECRETS: Schema = {}
