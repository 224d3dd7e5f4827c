// Apart from the schemas, so that a page can quote them without loading zod.

export const PASSWORD_LENGTH = { min: 10, max: 128 }

/** How long each kind of one-time link works. */
export const LINK_MINUTES = { owner: 60, reset: 24 * 60, pairing: 10, invitation: 7 * 24 * 60 }

/** A browser that is not used for this long is signed out. */
export const SESSION_DAYS = 30

export const SESSION_PREFIX = 'vbs_'
export const TOKEN_PREFIX = 'vbt_'
