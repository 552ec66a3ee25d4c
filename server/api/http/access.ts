import { createHmac, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { parseCookie, stringifySetCookie } from 'cookie'
import { spellingOf } from '@/server/core/accounts/likeness'
import { type Accounts, type Cookie, type Identity, type Sessions, THE_OWNER } from '@/server/engine/accounts'
import type { Context } from '../context'
import type { Addresses } from './addresses'
import { type Credential, KnownCallers } from './known-callers'
import { Throttle } from './throttle'

/** Wrong guesses in the throttle's window. */
const FROM_ONE_ADDRESS = 10
const PASSWORDS_FROM_ONE_ADDRESS = 50
const PASSWORDS_FOR_ONE_NAME = 50

export interface AccessOptions {
  /** The owner's. */
  token: string
  /** A second Bearer token, for the commands that find this server through its data folder. */
  commandToken: string
  addresses: Addresses
  accounts: Accounts
}

export interface Pass {
  identity: Identity
  session?: Context['session']
  /** Calls `cut` if the caller loses access or changes role. Returns how to stop. The owner's token never does. */
  watch?(cut: () => void): () => void
}

/** Finds out who is calling. Every guess at a secret goes through here, and so through the throttle. */
export class Access {
  readonly addresses: Addresses
  readonly accounts: Accounts
  readonly sessions: Sessions
  private readonly throttle: Throttle
  private readonly callers = new KnownCallers()
  /** Browsers share cookies between ports, so each token has a cookie of its own. */
  private readonly cookieName: string

  constructor(private readonly options: AccessOptions) {
    this.addresses = options.addresses
    this.accounts = options.accounts
    this.sessions = this.accounts.sessions(this.derive('session'))
    this.throttle = new Throttle(this.accounts.broadcast)
    this.cookieName = `treeline_${this.derive('cookie name').slice(0, 8)}`
    this.accounts.onChange(() => this.callers.forgetAll())
  }

  /** Undefined if the request carries no valid token or session. */
  async admit(request: IncomingMessage): Promise<Pass | undefined> {
    const bearer = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1]
    if (!bearer) return this.admitSession(request)
    const { token, commandToken } = this.options
    const { tokens } = this.accounts
    if (tokens.looksLikeOne(bearer) && !same(bearer, token)) {
      return this.passFor({ key: `token ${bearer}`, look: () => tokens.identify(bearer) })
    }
    return same(bearer, commandToken) || this.isToken(request, bearer, 'bearer') ? { identity: THE_OWNER } : undefined
  }

  /** Another site can have a browser try links. They are counted apart, so that this cannot shut out scripts. */
  isToken(request: IncomingMessage, text: string, way: 'bearer' | 'link'): boolean {
    const key = () => `${way} ${this.addresses.client(request)}`
    if (!this.throttle.isEmpty) this.throttle.refuseIfSpent({ [key()]: FROM_ONE_ADDRESS })
    if (same(text, this.options.token)) return true
    this.throttle.count(key(), this.derive(`guess ${text}`))
    return false
  }

  async signIn(request: IncomingMessage, name: string, password: string): Promise<Cookie | undefined> {
    const address = this.addresses.client(request)
    const person = this.derive(`name ${spellingOf(name)}`)
    // Guesses from many addresses close a name to new ones, but never to where its person last was.
    const isAtHome = (await this.sessions.lastAddressOf(name)) === address
    const allowances = {
      [`password ${address} ${person}`]: FROM_ONE_ADDRESS,
      [`password ${address}`]: PASSWORDS_FROM_ONE_ADDRESS,
      ...(!isAtHome && { [`name ${person}`]: PASSWORDS_FOR_ONE_NAME }),
    }
    return this.throttle.attempt(allowances, () => this.sessions.signIn(name, password, address))
  }

  findLink(request: IncomingMessage, code: string) {
    const allowances = { [`code ${this.addresses.client(request)}`]: FROM_ONE_ADDRESS }
    return this.throttle.attempt(allowances, () => this.accounts.links.find(code))
  }

  setCookie(request: IncomingMessage, { value, seconds }: Cookie): string {
    return stringifySetCookie({
      name: this.cookieNameFor(request),
      value,
      path: '/',
      httpOnly: true,
      // `strict` would drop the session on the way from a link in a chat or an email.
      sameSite: 'lax',
      secure: this.addresses.isSecure(request),
      maxAge: seconds,
    })
  }

  private async admitSession(request: IncomingMessage): Promise<Pass | undefined> {
    const { sessions, throttle } = this
    const cookie = parseCookie(request.headers.cookie ?? '')[this.cookieNameFor(request)]
    const pass = cookie && (await this.passFor({ key: `session ${cookie}`, look: () => sessions.identify(cookie) }))
    if (!pass) return undefined
    const allowances = { [`change ${pass.identity.personId}`]: FROM_ONE_ADDRESS }
    const session: Pass['session'] = {
      end: () => sessions.end(cookie),
      changePassword: (from, to) => throttle.attempt(allowances, () => sessions.changePassword(cookie, from, to)),
    }
    return { ...pass, session }
  }

  private async passFor(credential: Credential): Promise<Pass | undefined> {
    const identity = await this.callers.identify(credential)
    return identity && { identity, watch: (cut) => this.callers.watch({ credential, identity, cut }) }
  }

  /** A browser lets no neighbouring site set a cookie with this prefix. */
  private cookieNameFor(request: IncomingMessage): string {
    return this.addresses.isSecure(request) ? `__Host-${this.cookieName}` : this.cookieName
  }

  private derive(purpose: string): string {
    return createHmac('sha256', this.options.token).update(purpose).digest('hex')
  }
}

function same(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)]
  return a.length === b.length && timingSafeEqual(a, b)
}
