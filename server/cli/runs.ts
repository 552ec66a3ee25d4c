import type { presentRun } from '@/server/api/present-run'
import { formatCost, formatRelativeTime } from '@/server/core/format'
import type { RunStatus } from '@/server/core/run/summary'
import { shownStatus } from '@/server/core/run/summary'
import { excerpt } from '@/server/core/run/text'
import type { CommonOptions } from './common-options'
import { connected } from './connect'
import { inColumns, note, oneLine, print, printJson } from './terminal'

const PAGE = 1000
const HEADINGS = ['RUN', 'STATUS', 'STARTED', 'COST', 'TREE', 'REQUEST']

type Run = ReturnType<typeof presentRun>

interface RunsOptions extends CommonOptions {
  status?: RunStatus
  search?: string
  limit: number
}

export function runs(options: RunsOptions): Promise<void> {
  const { status, search, limit } = options
  return connected(options, async ({ api }) => {
    const runs: Run[] = []
    let cursor: string | null | undefined
    while (cursor !== null && runs.length < limit) {
      const page = await api.runs.list.query({ status, search, cursor, limit: Math.min(PAGE, limit - runs.length) })
      runs.push(...page.runs)
      cursor = page.nextCursor
    }
    if (options.json) return printJson({ runs, nextCursor: cursor })
    if (runs.length === 0) return note(status || search ? 'No run matches.' : 'There are no runs yet.')
    print(inColumns(HEADINGS, runs.map(cellsOf)))
    if (cursor) note('There are older ones. Raise --limit to see them.')
  })
}

function cellsOf({ id, status, queued, startedAt, rehearsal, usage, treeName, request }: Run): string[] {
  const cost = rehearsal ? 'rehearsal' : formatCost({ ...usage, cost: usage.knownCost })
  const texts = [excerpt(oneLine(treeName), 24), excerpt(oneLine(request), 48)]
  return [id, shownStatus({ status, queued }), formatRelativeTime(startedAt, Date.now()), cost, ...texts]
}
