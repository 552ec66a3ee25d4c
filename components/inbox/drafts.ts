'use client'

import { toast } from 'sonner'
import { create } from 'zustand'
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware'
import type { Subtask } from '@/server/core/run/subtask'
import { type Entry, readEntry } from '../arguments/entry'
import { spellJson } from '../arguments/spell'

/** What a person has typed into an escalation. A part that they have not touched is absent. */
export interface Draft {
  text?: string
  note?: string
  args?: Entry
  limit?: string
  subtasks?: Subtask[]
}

/** The browser has room for about 5 MB. Past that, an older draft must not come back as if it were the last. */
function keepIn(storage: Storage): StateStorage {
  return {
    getItem: (name) => storage.getItem(name),
    removeItem: (name) => storage.removeItem(name),
    setItem(name, drafts) {
      try {
        storage.setItem(name, drafts)
      } catch {
        storage.removeItem(name)
        toast.warning('Your drafts are too long to outlive a reload', {
          id: name,
          description: 'You can still send them from this tab.',
        })
      }
    },
  }
}

/** By escalation. They outlive their card, a change of page and a reload. */
export const useDrafts = create<Record<string, Draft>>()(
  persist(() => ({}), { name: 'treeline-drafts', storage: createJSONStorage(() => keepIn(sessionStorage)) }),
)

export function changeDraft(id: string, change: Draft): void {
  const parts = Object.entries({ ...useDrafts.getState()[id], ...change }).filter(([, part]) => part !== undefined)
  if (parts.length > 0) useDrafts.setState({ [id]: Object.fromEntries(parts) })
  else discardDraft(id)
}

export function discardDraft(id: string): void {
  useDrafts.setState(({ [id]: _discarded, ...others }) => others, true)
}

export function spellDraft({ text, note, args, limit, subtasks }: Draft): string {
  const typedArgs = args?.kind === 'json' ? args.text : args && spellJson(readEntry(args, new Map()))
  return [text, note, typedArgs, limit, subtasks && JSON.stringify(subtasks, null, 2)].filter(Boolean).join('\n\n')
}
