import { z } from 'zod'

export const providerTypes = ['openai', 'anthropic', 'google', 'openai-compatible'] as const
export type ProviderType = (typeof providerTypes)[number]

export const connectionName = z
  .string()
  .regex(/^[\p{L}\p{M}\p{N}_.-]{1,64}$/u, 'Use 1 to 64 letters, digits, dots, dashes or underscores.')

const dollars = z
  .number('Give US dollars per million tokens, as a number such as 1.5.')
  .nonnegative('A price cannot be negative.')
const count = z.int('Give a whole number, in digits alone.').positive('Give a number above zero.')

const baseUrl = z
  .url({ protocol: /^https?$/, abort: true, error: 'Give a whole address, such as http://127.0.0.1:8080/v1.' })
  .regex(
    /^[^/]*\/\/[^@/?#]*(\/[^?#]*)?$/,
    'Give the address with no user name, password or query. A key goes in apiKey.',
  )
  // Docs often show a whole endpoint, and the provider packages add that last part themselves.
  .overwrite((url) => url.replace(/(\/(chat\/completions|responses|messages))?\/*$/, ''))

const priceSettings = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: dollars.optional(),
  cacheWrite: dollars.optional(),
})

/** How to reach one provider of models. The config file and Settings share these keys. */
export const providerSettings = z.strictObject({
  type: z.enum(providerTypes, `Choose one of ${providerTypes.join(', ')}.`),
  /** Absent means the provider's own address. An `openai-compatible` connection must have one. */
  baseUrl: baseUrl.optional(),
  apiKey: z
    .string('Give the key as text.')
    .trim()
    .regex(/^[!-~]*$/, 'A key has no spaces, line breaks or accents. Copy it again.')
    .optional(),
  /** For `openai` only: `responses` at OpenAI's own address and `chat` at any other, unless this says otherwise. */
  api: z.enum(['responses', 'chat'], 'Choose responses or chat.').optional(),
  /** By model, or `*` for all. */
  prices: z.record(z.string(), priceSettings).optional(),
  concurrency: count.optional(),
  contextWindow: count.optional(),
  stream: z.boolean('Give true or false.').optional(),
  tools: z.boolean('Give true or false.').optional(),
})
export type ProviderSettings = z.infer<typeof providerSettings>

/**
 * A provider as a form sends it. With no `apiKey`, the key stored under that name stays, provided that the type and
 * address are the same; an empty `apiKey` removes it.
 */
export const providerDraft = providerSettings.extend({ name: connectionName })
export type ProviderDraft = z.infer<typeof providerDraft>
