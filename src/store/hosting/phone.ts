import type { Schema } from '../schema.ts'

export interface PhoneTables {}

export const PHONE: Schema = {}
