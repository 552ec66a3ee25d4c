'use client'

import type { LucideIcon } from 'lucide-react'
import { type RefObject, useEffect, useRef } from 'react'
import type { Permission } from '@/server/core/accounts/roles'
import { useWhyNot } from '../ui/permissions'

export interface Command {
  title: string
  icon?: LucideIcon
  /**
   * In lower case, with keys named as by `KeyboardEvent.key`: `n`, `mod+shift+z`, or `g t` for one key after another.
   * Of several, the first is shown. None fires while a dialog or menu is open.
   */
  shortcut?: string | string[]
  /** Lets the shortcut fire from within a text box too. */
  whileTyping?: boolean
  disabled?: boolean
  /** Keeps it from a role that lacks this. */
  needs?: Permission
  /** Keeps it out of the palette, where it would make no sense. */
  unlisted?: boolean
  /** Leave it out to list a shortcut that the page handles by itself. */
  run?(): void
}

export interface CommandGroup {
  heading: string
  commands: Command[]
}

const mounted = new Set<RefObject<CommandGroup>>()

/** Offers commands in the palette, the `?` sheet and on the keyboard while the caller is mounted. Needs no memo. */
export function useCommands(heading: string, all: Command[]): void {
  const whyNot = useWhyNot()
  const commands = all.filter(({ needs }) => !whyNot(needs))
  const latest = useRef({ heading, commands })
  useEffect(() => {
    latest.current = { heading, commands }
  })
  useEffect(() => {
    mounted.add(latest)
    return () => void mounted.delete(latest)
  }, [])
}

/** The commands on offer now, with those under one heading together. The newest, which are the page's, come first. */
export function pageCommands(): CommandGroup[] {
  const groups = new Map<string, Command[]>()
  for (const { current } of [...mounted].reverse()) {
    groups.set(current.heading, [...current.commands, ...(groups.get(current.heading) ?? [])])
  }
  return Array.from(groups, ([heading, commands]) => ({ heading, commands }))
}

export function shortcutsOf(command: Command): string[] {
  return [command.shortcut ?? []].flat()
}
