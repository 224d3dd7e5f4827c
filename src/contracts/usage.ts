export interface Usage {
  requests: number
  /** Input that was neither read from the prompt cache nor written to it. */
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  costUsd: number
}

export const NO_USAGE: Usage = {
  requests: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: 0,
}

/** How many users, projects or models a month's report lists. */
export const MAX_SHARES = 100
