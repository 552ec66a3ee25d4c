import { z } from 'zod'

export const webhookAddress = z
  .url({
    protocol: /^https?$/,
    abort: true,
    error: 'Give a whole address, such as https://hooks.slack.com/services/….',
  })
  .max(2000)
  .regex(/^[^/]*\/\/[^@/?#]*([/?#]|$)/, 'Give the address with no user name or password.')
