/** Who may do what. The server enforces this, and the web app reads the same table to say why a button is off. */
import type { EscalationKind } from '../run/escalation'

export const ROLES = ['owner', 'editor', 'approver', 'viewer'] as const
export type Role = (typeof ROLES)[number]

export const ROLE_SUMMARIES: Record<Role, string> = {
  owner: 'Does everything, and manages connections, settings and people.',
  editor: 'Builds and runs trees and answers their questions, but approves no write.',
  approver: 'Reads trees and runs, and decides escalations, writes included.',
  viewer: 'Reads trees, runs and decisions, and changes nothing.',
}

/** Each completes "Only an owner can …". */
const DEEDS = {
  read: 'read this',
  account: 'manage an account',
  decide: 'decide an escalation',
  approve: 'decide on a write',
  build: 'change or run trees',
  manage: 'manage settings and people, or delete runs',
}

export type Permission = keyof typeof DEEDS

// An editor can give any tool to any agent. If they could approve too, no write would need anyone but them.
const GRANTS: Record<Role, readonly Permission[]> = {
  owner: ['read', 'account', 'decide', 'approve', 'build', 'manage'],
  editor: ['read', 'account', 'decide', 'build'],
  approver: ['read', 'account', 'decide', 'approve'],
  viewer: ['read', 'account'],
}

export interface Standing {
  role: Role
  /** What they came with: the owner's token, a browser's session, or an API token. */
  via: 'owner-token' | 'session' | 'api-token'
}

/** Undefined if they may. */
export function whyNot({ role, via }: Standing, permission: Permission): string | undefined {
  // Otherwise a token could outlive its revocation by making another.
  if (permission === 'account' && via === 'api-token') return 'An API token cannot manage tokens or passwords. Sign in.'
  if (GRANTS[role].includes(permission)) return undefined
  const able = ROLES.filter((other) => GRANTS[other].includes(permission)).map(withArticle)
  const who = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(able)
  return `Only ${who} can ${DEEDS[permission]}. ${via === 'api-token' ? 'This token is' : 'You are'} ${withArticle(role)}.`
}

export function withArticle(role: Role): string {
  return `${role === 'viewer' ? 'a' : 'an'} ${role}`
}

/** A rehearsal reaches only the bundled samples, so its writes are nobody's loss. */
export function permissionToDecide(kind: EscalationKind, rehearsal: boolean): Permission {
  return (kind === 'tool-approval' || kind === 'unknown-outcome') && !rehearsal ? 'approve' : 'decide'
}

/** The roles that can do nothing that this one cannot, itself first. */
export function rolesWithin(role: Role): Role[] {
  return ROLES.filter((other) => GRANTS[other].every((permission) => GRANTS[role].includes(permission)))
}

/** The highest role that is within both. */
export function lowerOf(one: Role, other: Role): Role {
  return rolesWithin(one).find((role) => rolesWithin(other).includes(role)) ?? 'viewer'
}
