import { strayArgument } from '@/server/core/connections/condition'
import { policyUnder, type ToolRules, toolsNamedIn, withPolicy } from '@/server/core/connections/tool-rules'
import type { JsonObject } from '@/server/core/json'
import type { ToolPolicy } from '@/server/core/run/events'
import { didYouMean } from '@/server/core/tree/spelling'
import { TreelineError } from '@/server/core/treeline-error'
import type { Entry } from './entries'
import type { Marks, SavedTools } from './saved-tools'

/** A connection's policies have one home: the config file if it gives any, and otherwise Settings. */
export class Policies {
  constructor(private readonly saved: SavedTools) {}

  of(entry: Entry, tool: string, recorded?: JsonObject): ToolPolicy {
    const policy = policyUnder(entry.live.isReadOnly ? { readOnly: [tool] } : this.rulesOf(entry), tool)
    return this.strayIn(entry, tool, policy, recorded) ? { ...policy, autoApprove: false } : policy
  }

  marksWith(entry: Entry, tool: string, policy: ToolPolicy): Marks {
    const { name, policyLock } = entry.about
    if (policyLock) throw new TreelineError('conflict', `${name}: ${policyLock}`)
    const stray = this.strayIn(entry, tool, policy)
    if (stray) throw new TreelineError('bad-input', `The condition tests ${stray}, which ${tool} does not take.`)
    return { name, identity: entry.identity, rules: withPolicy(this.rulesOf(entry), tool, policy) }
  }

  warningsOn(entry: Entry): string[] {
    const marks = this.saved.marksOn(entry.about.name)
    if (marks && marks.identity !== entry.identity && !entry.about.policyLock) {
      return ['It has changed since its tools were marked, so each needs approval again. Mark them anew.']
    }
    const names = entry.live.tools?.map(({ name }) => name)
    if (!names) return []
    const rules = this.rulesOf(entry)
    return toolsNamedIn(rules).flatMap((tool) => {
      if (!names.includes(tool)) {
        return `A policy names ${tool}, but it has no such tool. ${didYouMean(tool, names, '')}`.trim()
      }
      const stray = this.strayIn(entry, tool, policyUnder(rules, tool))
      const effect = 'Until that is mended, every call needs approval.'
      return stray ? `The condition on ${tool} tests ${stray}, which it does not take. ${effect}` : []
    })
  }

  private rulesOf({ about, identity, rules }: Entry): ToolRules {
    const marks = this.saved.marksOn(about.name)
    return !about.policyLock && marks?.identity === identity ? marks.rules : rules
  }

  private strayIn({ live }: Entry, tool: string, { autoApprove }: ToolPolicy, recorded: JsonObject = {}) {
    if (typeof autoApprove === 'boolean') return undefined
    return strayArgument(autoApprove, live.tools?.find(({ name }) => name === tool)?.inputSchema ?? recorded)
  }
}
