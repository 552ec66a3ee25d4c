import { ROLE_SUMMARIES, type Role } from '@/server/core/accounts/roles'
import type { Choice } from '../ui/select'

export function roleLabel(role: Role): string {
  return role.charAt(0).toUpperCase() + role.slice(1)
}

export function roleChoices(roles: readonly Role[]): Choice<Role>[] {
  return roles.map((role) => ({ value: role, label: roleLabel(role), description: ROLE_SUMMARIES[role] }))
}
