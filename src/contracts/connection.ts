import { z } from 'zod'

export const ProviderId = z.enum(['anthropic', 'openai', 'gemini', 'ollama', 'claude-code'])
export type ProviderId = z.infer<typeof ProviderId>

/** What the user fills in. A key that is left out is the saved one, if the provider and the address are the same. */
export const Connection = z.object({
  provider: ProviderId,
  model: z.string(),
  key: z.string().optional(),
  baseUrl: z.string().optional(),
})
export type Connection = z.infer<typeof Connection>

/** A connection as it may be shown. `baseUrl` is absent for the provider's usual address. */
export const SavedConnection = Connection.omit({ key: true }).extend({ hasKey: z.boolean() })
export type SavedConnection = z.infer<typeof SavedConnection>

export const ConnectionTest = z.object({
  ok: z.boolean(),
  /** In plain words: that it works and what it lacks, or why it does not and what to do. */
  message: z.string(),
  costUsd: z.number(),
})
export type ConnectionTest = z.infer<typeof ConnectionTest>

export const ProviderInfo = z.object({
  id: ProviderId,
  title: z.string(),
  summary: z.string(),
  /** At the usual address. OpenAI at another address may need none. */
  needsKey: z.boolean(),
  /** No provider needs an address to be typed. Where this is set, another one is worth offering, with these words. */
  addressHint: z.string().optional(),
  /** Empty for a program on this computer, which has no address. */
  defaultBaseUrl: z.string(),
  paints: z.boolean(),
  /** The first is the one to preselect. `appCostUsd` is the rough cost of a typical app, and null on a subscription. */
  models: z.array(z.object({ id: z.string(), title: z.string(), note: z.string(), appCostUsd: z.number().nullable() })),
  steps: z.array(z.string()),
  /** Where the steps begin. */
  link: z.string(),
})
export type ProviderInfo = z.infer<typeof ProviderInfo>
