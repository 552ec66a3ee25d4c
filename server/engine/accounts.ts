import { OWNER } from '@/server/core/accounts/names'
import type { Standing } from '@/server/core/accounts/roles'

export interface Identity extends Standing {
  /** The same for all of one person's sessions and tokens, and never anyone else's. */
  personId: string
  /** Who is calling, as the journal records it. */
  caller: string
}

export const THE_OWNER: Identity = { personId: OWNER, caller: OWNER, role: 'owner', via: 'owner-token' }
