/** What can come next in a tree file. It goes by indentation and brackets, as a file being typed is seldom valid YAML. */
import { CHECK_HELP } from '@/server/core/tree/check-format'
import { definitionOf, helpOn, identifyKey, keyOf, keysOn, type Owner } from '@/server/core/tree/keys'
import { MEANINGS } from '../inspector/meanings'

export interface Names {
  nodes: readonly string[]
  models: readonly string[]
  tools: readonly string[]
}

export interface Suggestion {
  label: string
  detail?: string
  /** What it writes, if that is more than its label. */
  apply?: string
}

const KEY = /^([^\s#:[{][^#:]*):(?: |$)/
const WORD = /[^\s[\]{},]*$/

/** For the cursor at the end of `before`. `typed` is the part of the word that is there already. */
export function suggest(before: string, names: Names): { typed: string; options: Suggestion[] } {
  const lines = before.split('\n')
  const line = lines.pop() ?? ''
  const typed = WORD.exec(line)?.[0] ?? ''
  const { indentation, rest } = splitLine(line.slice(0, line.length - typed.length))
  const path = keysAbove(lines, indentation)

  // Each open bracket remembers the keys that led to it.
  const brackets: number[] = []
  let isValue = false
  for (const [token, key] of rest.matchAll(/([^\s[\]{},:]+): |[[\]{},]|\S+?(?=[\s[\]{},]|$)/g)) {
    if (key !== undefined) path.push(key)
    else if (token === '[' || token === '{') brackets.push(path.length)
    else if (token === ',') path.length = brackets.at(-1) ?? path.length
    else if (token === ']' || token === '}') path.length = brackets.pop() ?? path.length
    else if (token.startsWith('#') || brackets.length === 0) return { typed, options: [] }
    isValue = key !== undefined
  }
  return { typed, options: optionsAt(path, names, isValue) }
}

/** A dash counts as indentation, so that a list may stand level with its key. */
function splitLine(line: string): { indentation: number; rest: string } {
  const indentation = /^[ ]*(?:- +)*/.exec(line)?.[0].length ?? 0
  return { indentation, rest: line.slice(indentation) }
}

function keysAbove(lines: readonly string[], within: number): string[] {
  const path: string[] = []
  for (let index = lines.length - 1, limit = within; index >= 0 && limit > 0; index--) {
    const { indentation, rest } = splitLine(lines[index] ?? '')
    const key = KEY.exec(rest)?.[1]
    if (key === undefined || indentation >= limit) continue
    path.unshift(key)
    limit = indentation
  }
  return path
}

/** `path` is the keys that lead to the cursor. Right after one of them, on its line, only a value can come. */
function optionsAt(path: readonly string[], names: Names, isValue: boolean): Suggestion[] {
  const section = identifyKey(path[0] ?? '')
  const owner: Owner = section === 'supervisors' ? 'supervisor' : section === 'agents' ? 'agent' : 'tree'
  if (owner !== 'tree' && path.length === 1) return isValue ? [] : names.nodes.map((name) => keyOption(name))
  const within = path.slice(owner === 'tree' ? 0 : 2).map((key) => identifyKey(key))
  const values = valuesFor(within.join('.'), names)
  return isValue ? values : [...values, ...keysFor(within.join('.'), owner)]
}

function keysFor(within: string, owner: Owner): Suggestion[] {
  const inGroup = (group: string) =>
    keysOn(owner)
      .filter((key) => key.startsWith(group) && !key.includes('.', group.length))
      .map((key) => keyOption(key.slice(group.length), helpOn(owner, key)))
  if (within === 'limits') return inGroup('limits.')
  if (within === 'checks') return Object.entries(CHECK_HELP).map(([kind, help]) => keyOption(kind, help))
  if (within === 'tools') return [keyOption('use'), keyOption('approval')]
  if (within === 'checks.judge') return [keyOption('rubric'), keyOption('model')]
  if (within === 'checks.tools') return [keyOption('use'), keyOption('args')]
  if (within !== '') return []
  const groups = owner === 'tree' ? ['limits', 'supervisors', 'agents'] : ['limits']
  return [...inGroup(''), ...groups.map((group) => ({ label: group, apply: `${group}:` }))]
}

/** `identifyKey` reads a check's `tool` as `tools`. */
function valuesFor(within: string, { nodes, models, tools }: Names): Suggestion[] {
  const plain = (labels: readonly string[]) => labels.map((label) => ({ label }))
  if (['children', 'uses', 'checks.agent'].includes(within)) return plain(nodes)
  if (['model', 'checks.judge.model'].includes(within)) return plain(models)
  if (['tools', 'tools.use', 'checks.tools', 'checks.tools.use'].includes(within)) return plain(tools)
  if (within === 'tools.approval') return plain(['required'])
  const key = keyOf(within)
  const format = key && definitionOf(key).format
  if (format?.kind === 'switch') return plain(['true', 'false'])
  return (format?.choices ?? []).map((label) => ({ label, detail: MEANINGS[label as keyof typeof MEANINGS] }))
}

function keyOption(label: string, detail?: string): Suggestion {
  return { label, detail, apply: `${label}: ` }
}
