import type { Schema } from '../schema.ts'

export interface MissionsTables {}

export const MISSIONS: Schema = {}
