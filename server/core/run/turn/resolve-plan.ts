import { childrenOf } from '../../tree/tree'
import { successorOf } from '../lookup'
import { attachmentsOf } from '../prompts/opening'
import type { Brief } from '../state'
import type { Subtask } from '../subtask'
import { BadCall, listChoices } from './bad-call'

const MAX_LISTED = 20
const MAX_FAULTS = 5

/** One `delegate` call, or what a mode does in its place. */
export interface Delegation {
  toolCall?: string
  reason?: string
  subtasks: Subtask[]
}

/** A subtask with every name in it looked up. */
export interface PlannedSubtask extends Omit<Delegation, 'subtasks'> {
  subtask: Subtask
  name: string
  uses: (PlannedSubtask | Brief)[]
  usesBrief: boolean
  attachments: string[]
  replaces?: Brief
}

/** The subtasks of one turn, each after those that it uses. Throws a `BadCall` for a plan that cannot run. */
export function resolvePlan(brief: Brief, delegations: readonly Delegation[]): PlannedSubtask[] {
  if (delegations.some(({ subtasks }) => subtasks.length === 0)) {
    throw new BadCall('A plan needs at least one subtask, in `subtasks`.')
  }
  const plan = delegations.flatMap(({ subtasks, toolCall, reason }) =>
    subtasks.map(
      (subtask): PlannedSubtask => ({
        subtask,
        toolCall,
        reason,
        name: '',
        uses: [],
        usesBrief: false,
        attachments: [],
      }),
    ),
  )
  const named = nameSubtasks(brief, plan)
  const children = new Set(childrenOf(brief.node))
  const attachments = attachmentsOf(brief)

  const replacements = new Map<Brief, PlannedSubtask>()
  for (const planned of plan) {
    const { replaces } = planned.subtask
    if (replaces === undefined) continue
    planned.replaces = subtaskNamed(brief, replaces)
    replacements.set(planned.replaces, planned)
  }
  /** Only its replacement may use a result that is replaced. Any other subtask gets the new one. */
  function current(earlier: Brief, user: PlannedSubtask): PlannedSubtask | Brief {
    if (user.replaces === earlier) return earlier
    const latest = successorOf(earlier) ?? earlier
    const replacement = replacements.get(latest) ?? replacements.get(earlier)
    return replacement && replacement !== user ? replacement : latest
  }

  // Several are told at once, since each correction costs a turn.
  const faults: string[] = []
  const refusal = () => new BadCall([...new Set(faults)].join('\n'))
  function object(fault: string): void {
    if (faults.push(fault) === MAX_FAULTS) throw refusal()
  }

  for (const planned of plan) {
    const { to, uses = [] } = planned.subtask
    if (!children.has(to)) {
      object(
        `There is no "${to}" in the team. \`to\` must be one of ${listChoices(children)}. Anyone beneath them is reached through them.`,
      )
    }
    for (const name of new Set(uses)) {
      const earlier = brief.named.get(name)
      const inPlan = named.get(name)
      if (inPlan && !(inPlan === planned && earlier)) planned.uses.push(inPlan)
      else if (earlier) planned.uses.push(current(earlier, planned))
      else if (name === 'brief') planned.usesBrief = true
      else if (attachments.includes(name)) planned.attachments.push(name)
      else {
        const others = plan.filter((each) => each !== planned).map((each) => each.name)
        const choices = listChoices(new Set([...brief.named.keys(), ...others, ...attachments, 'brief']))
        object(`\`uses\` names "${name}", which is no subtask's id. It can name ${choices}.`)
      }
    }
  }
  if (faults.length > 0) throw refusal()
  return inOrderOfUse(plan)
}

export function subtaskNamed(brief: Brief, name: string): Brief {
  const subtask = brief.named.get(name)
  if (subtask) return subtask
  const ids = [...brief.named].map(([id, { node, status }]) => `${JSON.stringify(id)} (${node.name}, ${status})`)
  throw new BadCall(
    `No earlier subtask has the id "${name}". The latest are: ${ids.slice(-MAX_LISTED).join(', ') || 'none'}.`,
  )
}

/** A reused id names the newer subtask. The older, like one with no id, gets a made-up one. */
function nameSubtasks(brief: Brief, plan: readonly PlannedSubtask[]): Map<string, PlannedSubtask> {
  const named = new Map<string, PlannedSubtask>()
  for (const planned of plan) if (planned.subtask.id) named.set(planned.subtask.id, planned)
  for (const [name, planned] of named) planned.name = name
  for (const [index, planned] of plan.entries()) {
    for (let number = brief.children.length + index + 1; !planned.name; number++) {
      const name = `${planned.subtask.id || planned.subtask.to}-${number}`
      if (!named.has(name) && !brief.named.has(name)) planned.name = name
    }
    named.set(planned.name, planned)
  }
  return named
}

function inOrderOfUse(plan: readonly PlannedSubtask[]): PlannedSubtask[] {
  const ordered = new Set<PlannedSubtask>()
  const path = new Set<PlannedSubtask>()
  function visit(planned: PlannedSubtask): void {
    if (ordered.has(planned)) return
    if (path.has(planned)) {
      const cycle = [...path].slice([...path].indexOf(planned)).concat(planned)
      throw new BadCall(`These subtasks wait for each other: ${cycle.map(({ name }) => `"${name}"`).join(' uses ')}.`)
    }
    path.add(planned)
    for (const used of planned.uses) if ('subtask' in used) visit(used)
    path.delete(planned)
    ordered.add(planned)
  }
  plan.forEach(visit)
  return [...ordered]
}
