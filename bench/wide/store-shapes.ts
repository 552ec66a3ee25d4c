/** A server that holds much. */
import { cpSync } from 'node:fs'
import pLimit from 'p-limit'
import { DEFAULT_MAX_RUNS } from '@/server/engine/placement'
import { largeTree } from '@/server/testing/large-tree'
import { TestServer } from '@/server/testing/test-server'
import { addMadeUpRuns } from '../browser/made-up-runs'
import { numbers } from '../script'
import type { Shape } from './desk'
import { writeOrder } from './orders'
import { agent } from './run-shapes'

const manyAtOnce = pLimit(50)

export const STORE_SHAPES: Record<string, Shape> = {
  queue: {
    unit: 'queued runs',
    usual: 1000,
    async measure({ time, timeReading, api, settled }, count) {
      const yaml = JSON.stringify(agent())
      const start = (times: number, request: string) =>
        manyAtOnce.map(numbers(times), async (): Promise<string> => (await api('/runs', { yaml, request })).id)
      const working = await start(DEFAULT_MAX_RUNS, writeOrder({ hangs: true }))
      const queued = await time('Start them', () => start(count, writeOrder({})))
      await timeReading('List those that are running', '/runs?status=running')
      await time('Work through them', async () => {
        await manyAtOnce.map(working, (id) => api(`/runs/${id}/cancel`, {}))
        await manyAtOnce.map(queued, (id) => settled(id))
      })
    },
  },

  'big-tree': {
    unit: 'nodes',
    usual: 500,
    async measure({ time, timeReading, api, command, file, settled }, nodes) {
      const yaml = largeTree(nodes)
      const { id } = await time('Save it', () => api('/trees', { yaml }))
      await timeReading('Read it', `/trees/${id}`)
      await time('Rename it', () => api(`/trees/${id}/rename`, { name: 'areas' }))
      const request = writeOrder({ subtasks: 1, asks: true, each: { hangs: true } })
      const begin = async () => {
        const run = await api('/runs', { treeId: id, request })
        await api(`/runs/${run.id}/cancel`, {})
        await settled(run.id, 'cancelled')
      }
      await time('Start and cancel its first run', begin)
      await time('Start and cancel another', begin)
      await time('`treeline validate`', () => command(['validate', file('regions.yaml', yaml)]))
      await time('`treeline import`', () => command(['import', 'regions.yaml']))
    },
  },

  trees: {
    unit: 'trees, and revisions of one',
    usual: 150,
    async measure({ time, timeReading, api, command }, count) {
      const write = (name: number) => ({ yaml: `name: tree-${name}\nagents: { writer: }` })
      const [first] = await time('Save the trees', () =>
        manyAtOnce.map(numbers(count), (name) => api('/trees', write(name))),
      )
      await time('Save the revisions', async () => {
        for (const index of numbers(count)) await api(`/trees/${first.id}/rename`, { name: `draft-${index}` })
      })
      await timeReading('List all trees', '/trees')
      await timeReading('List 50 trees', '/trees?limit=50')
      await timeReading('List 50 revisions', `/trees/${first.id}/revisions?limit=50`)
      await time('`treeline export`', () => command(['export', 'tree-7']))
    },
  },

  eval: {
    unit: 'cases',
    usual: 300,
    async measure({ time, timeReading, api }, count) {
      const { id: treeId } = await api('/trees', { yaml: JSON.stringify(agent()) })
      const cases = numbers(count).map((number) => ({ request: writeOrder({}, `Case ${number}.`), expected: 'worker' }))
      await time('Save them', () => api(`/trees/${treeId}/cases`, { cases }))
      await timeReading('List 50 of them', `/trees/${treeId}/cases?limit=50`)
      const id = await time('Run them', async () => {
        const { id } = await api('/evals', { treeId, costLimit: 1000 })
        const { correct } = await api(`/evals/${id}?wait=240`)
        if (correct !== count) throw new Error(`${correct} of ${count} cases were right.`)
        return id
      })
      await timeReading('List 50 results', `/evals/${id}/results?limit=50`)
      await timeReading('Compare them', `/evals/${id}/compare/${id}`)
      await time('Delete the eval', () => api(`/evals/${id}`, undefined, 'DELETE'))
    },
  },

  full: {
    unit: 'runs on record',
    usual: 10_000,
    async fill(data, count) {
      const server = await TestServer.start()
      try {
        await addMadeUpRuns(server, count)
        await server.kill()
        cpSync(server.data, data, { recursive: true })
      } finally {
        await server.close()
      }
    },
    async measure({ time, timeReading, run, command }) {
      await time('20 runs in a row', async () => {
        for (const _ of numbers(20)) await run(agent(), {})
      })
      await timeReading('List the newest', '/runs')
      await timeReading('Search for one', '/runs?search=ticket+1000007')
      await timeReading('Search for two common words that never meet', '/runs?search=refund+renew')
      await timeReading('Overview of 90 days', '/overview?period=90d')
      await time('`treeline runs`', () => command(['runs']))
      await time('`treeline backup`', () => command(['backup', 'backup.db']))
    },
  },
}
