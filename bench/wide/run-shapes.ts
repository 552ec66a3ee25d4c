/** One run, of a shape that is out of the ordinary. */
import { numbers } from '../script'
import type { Desk, Shape } from './desk'
import { type Order, prose, writeOrder } from './orders'

const NO_LIMITS = { cost: 1e6, tokens: 1e12, modelCalls: 1e6 }
const MEGABYTE = 1e6

export function team(lead: object = {}, worker: object = {}, limits: object = {}) {
  return {
    limits: { ...NO_LIMITS, ...limits },
    supervisors: { lead: { maxTurns: 1e5, children: ['worker'], ...lead } },
    agents: { worker: { maxTurns: 1e5, ...worker } },
  }
}

export function agent(worker: object = {}) {
  return { limits: NO_LIMITS, agents: { worker: { maxTurns: 1e5, ...worker } } }
}

async function decideAll({ api }: Desk, runId: string, decision: object): Promise<void> {
  const { escalations } = await api(`/escalations?runId=${runId}&limit=1000`)
  for (const { id } of escalations) await api(`/escalations/${id}/decision`, decision)
}

export const RUN_SHAPES: Record<string, Shape> = {
  deep: {
    unit: 'levels, with 100 workers at the bottom',
    usual: 1,
    async measure({ time, run }, levels) {
      const below = (level: number) => (level + 1 < levels ? `level-${level + 1}` : 'worker')
      const supervisors = numbers(levels).map((level) => [`level-${level}`, { children: [below(level)] }])
      const order = numbers(levels - 1).reduce<Order>((each) => ({ subtasks: 1, each }), { subtasks: 100 })
      await time('Run', () => run({ limits: NO_LIMITS, supervisors: Object.fromEntries(supervisors) }, order))
    },
  },

  wide: {
    unit: 'subtasks in one plan',
    usual: 300,
    async measure({ time, run }, subtasks) {
      await time('Run, 16 at once', () => run(team(), { subtasks }))
      await time('Run, all at once', () => run(team({ concurrency: subtasks }), { subtasks }))
      await time('Run, each using the one before', () => run(team(), { subtasks, pace: 'chained' }))
      // The limit has room for all the work, but for the worst case of only a few calls at once.
      const limited = team({ concurrency: subtasks }, { maxOutputTokens: 1e7 }, { tokens: 1e8 })
      await time('Run, all at once under a tight limit', () => run(limited, { subtasks }))
      const timed = team({ concurrency: subtasks }, { limits: { time: '1h' } })
      await time('Run, all at once, each with a time limit', () => run(timed, { subtasks }))
    },
  },

  'big-run': {
    unit: 'handoffs',
    usual: 300,
    async measure(desk, subtasks) {
      const { time, timeReading, run, api, command, settled, watch, file } = desk
      const { id, lastSeq } = await run(team(), { subtasks, asks: true }, { expected: 'waiting' })
      await time('Decide while it waits', () => decideAll(desk, id, { decision: 'answer', text: 'Yes.' }))
      await settled(id)
      await timeReading('Read its events', `/runs/${id}/events`)
      await timeReading('Read its last 100 events', `/runs/${id}/events?after=${lastSeq - 100}`)
      await time('Stream its events', () => watch(id))
      const fork = await time('Fork it near its end', () => api(`/runs/${id}/fork`, { seq: lastSeq }))
      await api(`/runs/${fork.id}/cancel`, {})
      await time('Continue it', () => run(agent(), {}, { continues: id }))
      await time('`treeline trace`', () => command(['trace', id]))
      await time('Delete it', () => api(`/runs/${id}`, undefined, 'DELETE'))
      await time('`treeline run`', () => command(['run', file('team.yaml', team()), writeOrder({ subtasks })]))
    },
  },

  approvals: {
    unit: 'writes in one run that wait for approval',
    usual: 50,
    async measure(desk, subtasks) {
      const { time, run, settled, command } = desk
      const tree = team({ concurrency: subtasks }, { tools: ['shop/pay'] })
      const order = { subtasks, each: { tool: { name: 'pay', times: 1 } } }
      const { id } = await time('Run until all wait', () => run(tree, order, { expected: 'waiting' }))
      await time('`treeline inbox`', () => command(['inbox']))
      await time('Approve each in turn', () => decideAll(desk, id, { decision: 'approve' }).then(() => settled(id)))
    },
  },

  crashes: {
    unit: 'workers at work',
    usual: 200,
    async measure({ time, api }, subtasks) {
      const yaml = JSON.stringify(team({ concurrency: subtasks }))
      const { id } = await api('/runs', { yaml, request: writeOrder({ subtasks, each: { hangs: true } }) })
      while ((await api(`/runs/${id}?wait=0.05`)).lastSeq < 2 * subtasks);
      await time('Crash them', () => api(`/runs/${id}/crash`, { node: 'worker' }))
      await time('Cancel the run', () => api(`/runs/${id}/cancel`, {}))
    },
  },

  large: {
    unit: 'MB',
    usual: 1,
    async measure({ time, timeReading, run, command, file }, megabytes) {
      const bytes = megabytes * MEGABYTE
      const checked = team({}, { checks: [{ contains: 'ledger' }, { regex: 'agree' }] })
      const { id } = await time('A result, checked and forwarded', () => run(checked, { subtasks: 1, each: { bytes } }))
      await timeReading('Read that run', `/runs/${id}`)
      await time('A request', () => run(team(), { subtasks: 1 }, { label: prose(bytes) }))
      const reader = agent({ tools: ['shop/read'] })
      await time('A tool’s output, which is cut', () => run(reader, { tool: { name: 'read', times: 1, bytes } }))
      const request = writeOrder({ bytes }, prose(bytes))
      await time('`treeline run`, in and out', () => command(['run', file('agent.yaml', agent()), '-'], request))
    },
  },

  tools: {
    unit: 'tools of one agent',
    usual: 50,
    tools: (size) => size,
    async measure({ time, timeReading, run }) {
      const order = { tool: { name: 'read', times: 10 } }
      await time('Run with ten tool calls', () => run(agent({ tools: ['shop/*'] }), order))
      await timeReading('List them', '/tools')
    },
  },

  long: {
    unit: 'turns of one conversation',
    usual: 50,
    async measure({ time, run }, turns) {
      await time('A supervisor’s', () => run(team(), { subtasks: turns, pace: 'in-turn' }))
      const order = { tool: { name: 'write', times: turns } }
      await time('An agent’s, with a write in each', () => run(agent({ tools: ['shop/write'] }), order))
    },
  },

  attachments: {
    unit: 'attachments of 90 KB',
    usual: 10,
    async measure({ time, run }, count) {
      const data = Buffer.from(prose(90_000)).toString('base64')
      const attachments = numbers(count).map((number) => ({ name: `${number}.txt`, mediaType: 'text/plain', data }))
      const order = { subtasks: 3, uses: attachments.map(({ name }) => name) }
      const { id } = await time('Run, with three workers that use all', () => run(team(), order, { attachments }))
      await time('Continue it', () => run(team(), order, { continues: id }))
    },
  },

  'follow-ups': {
    unit: 'runs in one conversation',
    usual: 20,
    async measure({ time, run }, count) {
      let continues: string | undefined
      const followUp = async () => {
        continues = (await run(agent(), { bytes: 2000 }, { continues })).id
      }
      await time('All of them', async () => {
        for (const _ of numbers(count)) await followUp()
      })
      await time('One more', followUp)
    },
  },
}
