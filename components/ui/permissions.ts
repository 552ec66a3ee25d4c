'use client'

import { createContext, use } from 'react'
import { type Permission, type Standing, whyNot } from '@/server/core/accounts/roles'

/** Empty for an owner, and until the role is known. This only spares people a refusal: the server decides. */
export const StandingContext = createContext<Standing | undefined>(undefined)

/** Returns a function that says why this person lacks a permission, if they do. */
export function useWhyNot(): (needs: Permission | undefined) => string | undefined {
  const standing = use(StandingContext)
  return (needs) => standing && needs && whyNot(standing, needs)
}
