import { OWNER } from '@/server/core/accounts/names'
import type { Role, Standing } from '@/server/core/accounts/roles'
import type { Broadcast } from './broadcast'
import type { Page } from './catalog'

export interface Identity extends Standing {
  /** The same for all of one person's sessions and tokens, and never anyone else's. */
  personId: string
  /** Who is calling, as the journal records it. */
  caller: string
}

/** Needs no account, and cannot be removed or lowered, so there is always a way in. */
export const THE_OWNER: Identity = { personId: OWNER, caller: OWNER, role: 'owner', via: 'owner-token' }

export interface Accounts {
  people: People
  links: Links
  tokens: ApiTokens
  activity: Activity
  /** Cookies are signed with `secret`. */
  sessions(secret: string): Sessions
  /** Hears when someone may have lost access: from this process before that change returns, and from all others. */
  onChange(hear: () => void): void
  broadcast: Broadcast
}

export interface People {
  /** By name. The owner's token is not among them. */
  list(): Promise<Person[]>
  get(id: string): Promise<Person>
  /** Ends the links that they made. */
  setRole(id: string, role: Role): Promise<void>
  /** Ends their sessions, tokens and links. Their name stays taken. */
  remove(id: string): Promise<void>
}

export interface Person {
  id: string
  name: string
  role: Role
  joinedAt: number
}

/** A link works once, until it expires, and only while its maker is an owner. Its code is not stored. */
export interface Links {
  list(): Promise<Link[]>
  find(code: string): Promise<Link | undefined>
  invite(maker: Identity, role: Role, note: string): Promise<Link & { code: string }>
  /** Takes the place of any earlier one for that person. */
  offerReset(maker: Identity, person: Person): Promise<Link & { code: string }>
  revoke(id: string): Promise<Link>
}

export interface Link {
  id: string
  /** What an invitation gives. */
  role?: Role
  /** Whose password a reset link sets. */
  personId?: string
  /** Whom it is meant for. */
  note: string
  maker: string
  expiresAt: number
}

export interface ApiTokens {
  /** Whether it has the form of one. Nothing that does can be guessed. */
  looksLikeOne(text: string): boolean
  identify(secret: string): Promise<Identity | undefined>
  /** Newest first. With no `personId`, here and in `revoke`, everyone's. */
  list(personId?: string): Promise<ApiToken[]>
  create(personId: string, name: string, role: Role): Promise<{ id: string; secret: string }>
  /** With the links that were made through it. */
  revoke(id: string, personId?: string): Promise<ApiToken>
}

export interface ApiToken {
  id: string
  name: string
  person: string
  /** As it stands: never above its person's. */
  role: Role
  createdAt: number
  /** To the minute. */
  usedAt?: number
}

export interface Activity {
  /** `deed` follows the name in a sentence, and holds no secret. The deed is done, so a failure here is only logged. */
  record(by: string, deed: string): Promise<void>
  /** Newest first. */
  list(page: Page): Promise<{ id: string; at: number; by: string; deed: string }[]>
}

export interface Cookie {
  value: string
  seconds: number
}

export interface Sessions {
  identify(cookie: string): Promise<Identity | undefined>
  /** For someone who has shown the owner's token. It writes nothing, so it works on a full disk. */
  beginOwners(): Cookie
  /** Undefined if the name or the password is wrong. */
  signIn(name: string, password: string, address: string): Promise<Cookie | undefined>
  lastAddressOf(name: string): Promise<string | undefined>
  end(cookie: string): Promise<void>
  /** Uses up an invitation, unless the name is taken. */
  join(invitation: Link, name: string, password: string): Promise<void>
  /** Uses up a reset link, and ends all that person's sessions. */
  resetPassword(link: Link, password: string): Promise<void>
  /** Ends the person's other sessions. False if `current` is wrong. */
  changePassword(cookie: string, current: string, next: string): Promise<boolean>
}
