import { join } from 'node:path'
import { stringify } from 'yaml'
import { DATABASE_FILE } from '@/server/adapters/store/database'
import type { StartContender } from './contender'
import { type Served, serveTreeline } from './serve-treeline'
import type { Member } from './workloads'

/** Driven through `/api/v1`. With `pages`, it has first served its web app, as it has in use. */
export function startTreeline({ pages }: { pages: boolean }): StartContender {
  return async ({ root, baseUrl, folder, stream }) => {
    const served = await serveTreeline(folder, { baseUrl, stream: !!stream })
    const tree = await served.api('/trees', { yaml: writeTree(root) })
    if (pages) for (const page of ['/trees', `/trees/${tree.id}`, '/runs']) await served.visit(page)
    return {
      process: served.process,
      database: join(folder, DATABASE_FILE),
      plans: true,
      async run(request) {
        const { id } = await served.api('/runs', { treeId: tree.id, request })
        const seen = stream === 'watched' ? await served.watch(id) : ''
        return { answer: await answerOf(served, id), seen }
      },
    }
  }
}

export async function answerOf({ api }: Served, runId: string): Promise<string> {
  const { status, output } = await api(`/runs/${runId}?wait=240`)
  return output ?? `The run is ${status}.`
}

export function writeTree(root: Member): string {
  const supervisors: Record<string, object> = {}
  const agents: Record<string, object> = {}
  function add({ name, children, ...words }: Member) {
    if (children.length === 0) agents[name] = words
    else supervisors[name] = { ...words, maxTurns: 1000, children: children.map((child) => child.name) }
    children.forEach(add)
  }
  add(root)
  return stringify({ name: 'bench', limits: { modelCalls: 1000, tokens: 100_000_000 }, supervisors, agents })
}
