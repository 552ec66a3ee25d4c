import { indexNodes } from '../../tree/tree'
import { newAccount } from '../account'
import type { EventOf } from '../events'
import { required, rootBrief } from '../lookup'
import type { RunState, Write } from '../state'
import { indexWrite } from './apply-tool'

/** From here on the run has its own revision, limits, spending and restarts. */
export function applyFork(state: RunState, fork: EventOf<'run.forked'>): void {
  const { setup, source } = fork
  state.fork = fork
  state.start = { ...state.start, setup, source }
  state.nodes = indexNodes(setup.tree)
  state.tools = new Map(setup.tools.map((tool) => [tool.ref, tool]))
  state.limits = setup.tree.limits
  state.restartCount = 0
  for (const memory of [state.prompts, state.down, state.restarts]) memory.clear()

  for (const brief of state.briefs.values()) if (brief.attempt?.model) brief.attempt.predatesFork = true
  for (const brief of state.unsettled) {
    brief.account = newAccount()
    if (brief.role === 'work') brief.node = state.nodes.get(brief.node.name) ?? brief.node
    state.agenda.add(brief)
  }
  rootBrief(state).node = required(state.nodes.get(setup.tree.root), 'root')
}

export function applyInheritedWrite(state: RunState, event: EventOf<'write.inherited'>): void {
  const { seq, node, tool: ref, name, args, edited, status, output, isError, thread, note } = event
  const write: Write = {
    ...{ id: seq, node, status, proposed: args, args: edited ?? args, repeatedBy: [] },
    tool: { ref, name },
    returned: output === undefined ? undefined : { seq, output, isError, thread },
    closed: status === 'rejected' ? { seq, note } : undefined,
  }
  state.inherited.writes.set(seq, write)
  indexWrite(state, write, args)
  if (edited) indexWrite(state, write, edited)
}
