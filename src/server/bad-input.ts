import type { FastifySchemaValidationError } from 'fastify'

const UNITS: Record<string, string> = { string: ' characters', array: ' entries' }
const SHOWN_FAULTS = 5

function describe({ instancePath, keyword, params, message = '' }: FastifySchemaValidationError): string {
  const field = instancePath.slice(1).replaceAll('/', '.') || 'The input'
  const unit = UNITS[`${params.origin}`] ?? ''
  if (keyword === 'too_small' && unit && params.minimum === 1) return `${field} cannot be empty.`
  if (keyword === 'too_small')
    return `${field} must be ${params.inclusive ? 'at least' : 'above'} ${params.minimum}${unit}.`
  if (keyword === 'too_big') return `${field} can be at most ${params.maximum}${unit}.`
  return `${field}: ${message.replace(/\.?$/, '.')}`
}

/** A request that does not fit its route's schema, in words for whoever filled in the form. */
export const explainBadInput = (faults: FastifySchemaValidationError[]): Error =>
  new Error(faults.slice(0, SHOWN_FAULTS).map(describe).join(' '))
