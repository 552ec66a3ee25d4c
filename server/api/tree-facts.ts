import { excerpt } from '@/server/core/run/text'
import { KEYS } from '@/server/core/tree/keys'
import type { TreeFacts } from '@/server/engine/tree-store'
import { readTreeOnce } from './read-tree-once'

export function treeFacts(yaml: string): TreeFacts {
  const { outline, problems } = readTreeOnce(yaml)
  const nodes = outline?.nodes ?? []
  const supervisors = nodes.filter((node) => node.kind === 'supervisor').length
  const errors = problems.filter((problem) => problem.severity === 'error').length
  return {
    name: excerpt(outline?.name ?? KEYS.name.default, 200),
    description: excerpt(outline?.description ?? '', 500),
    supervisors,
    agents: nodes.length - supervisors,
    empty: (outline?.nodes.length === 0 && problems.length === 1) || undefined,
    errors,
    warnings: problems.length - errors,
  }
}
