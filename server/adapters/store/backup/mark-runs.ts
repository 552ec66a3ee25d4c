import { nextAlarm } from '@/server/core/run/decide/timers'
import { fold } from '@/server/core/run/fold/apply'
import { markRestored } from '@/server/core/run/restore'
import { summarize } from '@/server/core/run/status'
import { type Append, type Journal, readRun } from '@/server/engine/journal'
import { SqliteFile } from './sqlite-file'

const RUNS_AT_A_TIME = 100

/** Marks each run in the file that has not ended as restored, and returns how many. An eval's cases send no write. */
export async function markUnfinishedRuns(path: string, journal: Journal): Promise<number> {
  const runs = await SqliteFile.open(path, 'ro', (file) =>
    file.select('SELECT id FROM "Run" WHERE "endedAt" IS NULL AND NOT "inEval"'),
  )
  const now = Date.now()
  const appends: Append[] = []
  for (const [id] of runs) {
    const runId = String(id)
    const state = fold(await readRun(journal, runId))
    const events = markRestored(state, now)
    const summary = summarize(state)
    if (summary.status === 'waiting') summary.wakeAt = nextAlarm(state, now)
    if (appends.push({ runId, events, summary }) === RUNS_AT_A_TIME) await journal.commit(appends.splice(0))
  }
  if (appends.length > 0) await journal.commit(appends)
  return runs.length
}
