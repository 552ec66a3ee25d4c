/**
 * better-auth checks passwords, and makes, signs and expires people's sessions. Its request handler is never mounted:
 * Treeline calls the functions below, so none of its endpoints can be reached.
 */
import { prismaAdapter } from 'better-auth/adapters/prisma'
import { isAPIError } from 'better-auth/api'
import { betterAuth } from 'better-auth/minimal'
import { parseSetCookie, stringifyCookie } from 'cookie'
import pLimit from 'p-limit'
import { MAX_PASSWORD_LENGTH } from '@/server/core/accounts/names'
import { withAsyncContext } from '../async-context'
import type { Database } from '../store/database'

const SESSION_SECONDS = 30 * 24 * 60 * 60
const COOKIE = 'session'

export async function startBetterAuth({ prisma, provider }: Database, secret: string) {
  // These would overrule the options below, and are meant for some other program.
  for (const name of Object.keys(process.env)) if (name.startsWith('BETTER_AUTH_')) delete process.env[name]

  const auth = betterAuth({
    secret,
    baseURL: 'http://treeline.invalid',
    database: prismaAdapter(prisma, { provider }),
    telemetry: { enabled: false },
    logger: { disabled: true },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: MAX_PASSWORD_LENGTH },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    user: { additionalFields: { role: { type: 'string', required: false, input: false } } },
    advanced: {
      useSecureCookies: false,
      cookies: { session_token: { name: COOKIE } },
      // The schema leaves out what only OAuth and mail would use.
      database: { validateSchema: false },
    },
  })
  const { password } = await auth.$context
  // A hash takes 32 MB and one of the four threads that files and DNS also need.
  const inTurn = pLimit(2)

  return {
    hash: (text: string) => inTurn(() => password.hash(text)),
    verify: (text: string, hash: string) => inTurn(() => password.verify({ password: text, hash })),

    find: (cookie: string) =>
      withAsyncContext(() =>
        auth.api.getSession({ headers: new Headers({ cookie: stringifyCookie({ [COOKIE]: cookie }) }) }),
      ),

    async signIn(email: string, password: string) {
      try {
        const { headers, response } = await inTurn(() =>
          withAsyncContext(() => auth.api.signInEmail({ body: { email, password }, returnHeaders: true })),
        )
        const { value = '' } = parseSetCookie(headers.getSetCookie()[0] ?? '')
        return { token: response.token, cookie: { value, seconds: SESSION_SECONDS } }
      } catch (error) {
        if (isAPIError(error) && error.statusCode < 500) return undefined
        throw error
      }
    },
  }
}

export type BetterAuth = Awaited<ReturnType<typeof startBetterAuth>>
