import { writeFile } from 'node:fs/promises'
import { MAX_CASE_FILE_BYTES } from '@/server/core/evals/case'
import { type CaseFile, readCaseFile } from '@/server/core/evals/case-file'
import { CaseReader } from '@/server/core/evals/case-reader'
import { writeJunit } from '@/server/core/evals/junit'
import { formatPercent } from '@/server/core/evals/statistics'
import { formatCount } from '@/server/core/format'
import { listWords, quote } from '@/server/core/tree/spelling'
import type { Tree } from '@/server/core/tree/tree'
import { TreelineError } from '@/server/core/treeline-error'
import { type Connection, connected } from './connect'
import type { EvalOptions } from './eval-options'
import { describeEval } from './eval-report'
import { EXIT } from './exit'
import { readText } from './read-input'
import { watchForInterrupt } from './run'
import { systemReason } from './system-reason'
import { note, print, printJson } from './terminal'
import { readTreeToRun } from './tree-file'

const PROGRESS_SECONDS = 0.5
const MOST_PROBLEMS_SHOWN = 20

export async function runEval(
  treeFile: string | undefined,
  caseFile: string | undefined,
  options: EvalOptions,
): Promise<void> {
  const begin = await prepare(treeFile, caseFile, options)
  const { against, junit, minAccuracy = 0 } = options
  // Nothing is spent on a report that would have nowhere to go.
  if (junit) await writeReport(junit, '')

  await connected(options, async (connection) => {
    const { api, url } = connection
    if (against) await api.evals.get.query({ id: against })
    const interrupted = watchForInterrupt()
    const id = await begin(connection)
    note(url ? `Eval ${id}: ${url}/evals/${id}` : `Eval ${id}`)
    const summary = await follow(connection, id, interrupted).catch((error) => {
      note(`Eval ${id} is kept. It goes on with --resume, or when a server next has its data folder.`)
      throw error
    })
    const { results, confusions } = await api.evals.results.query({ id })
    const comparison = against ? await api.evals.compare.query({ id, other: against }) : undefined

    if (junit) await writeReport(junit, writeJunit(summary, results))
    if (options.json) printJson({ ...summary, results, confusions, comparison })
    else print(describeEval(summary, results, comparison))

    const unscored = summary.total - summary.correct - summary.missed
    const isBelow = (summary.accuracy ?? 0) < minAccuracy
    if (unscored > 0) {
      note(`${formatCount(unscored, 'case')} could not be scored. ${summary.reason ?? ''}`.trim())
      note(`To run what is left: treeline eval --resume ${id}`)
    } else if (isBelow) note(`That is below the least accuracy asked for, ${formatPercent(minAccuracy)}.`)
    process.exitCode = unscored > 0 || isBelow ? EXIT.failed : EXIT.done
  })
}

/** Reads and checks all that is given. What it returns sets the eval going, and gives its id. */
async function prepare(
  treeFile: string | undefined,
  caseFile: string | undefined,
  { resume: id, routingOnly, singleAgent, match, model, costLimit, concurrency }: EvalOptions,
): Promise<(connection: Connection) => Promise<string>> {
  if (id !== undefined && treeFile === undefined) {
    return async ({ api, url }) => {
      const { status, correct, missed, total } = await api.evals.get.query({ id })
      // A server takes up by itself an eval that was cut off.
      const isUnderWay = status === 'running' && url !== undefined && costLimit === undefined
      if (!isUnderWay && correct + missed < total) await api.evals.resume.mutate({ id, costLimit })
      return id
    }
  }
  if (id !== undefined || treeFile === undefined || caseFile === undefined) {
    throw new TreelineError('bad-input', 'Give a tree file and a file of cases, or else --resume with an eval’s id.')
  }
  const { yaml, tree } = await readTreeToRun(treeFile)
  const { cases } = await readCases(caseFile, tree)
  const order = { yaml, cases, routingOnly, singleAgent, match, model, costLimit, concurrency }
  return async ({ api }) => (await api.evals.start.mutate(order)).id
}

async function readCases(file: string, tree: Tree): Promise<CaseFile> {
  const read = readCaseFile(await readText(file, MAX_CASE_FILE_BYTES))
  if (read.ignored.length > 0) note(`Not used: the column ${listWords(read.ignored.map(quote), 'and')}.`)
  const reader = new CaseReader(tree)
  const problems = read.cases.flatMap((each, index) => {
    const problem = reader.problemOf(each)
    return problem ? `${file}:${read.lines[index]}: ${problem.message}` : []
  })
  if (problems.length === 0) return read
  const total = `${formatCount(problems.length, 'case')} cannot be scored, so nothing was run.`
  throw new TreelineError('bad-input', [...problems.slice(0, MOST_PROBLEMS_SHOWN), total].join('\n'))
}

function writeReport(file: string, text: string): Promise<void> {
  return writeFile(file, text).catch((error) => {
    throw new TreelineError('bad-input', `Cannot write ${file}: ${systemReason(error)}.`)
  })
}

async function follow({ api }: Connection, id: string, interrupted: AbortSignal) {
  for (let shownTenths = 0; ; ) {
    const summary = await api.evals.get.query({ id, wait: PROGRESS_SECONDS })
    if (summary.status !== 'running') return summary
    const { correct, missed, unscored, total } = summary
    const done = correct + missed + unscored
    const tenths = Math.floor((10 * done) / total)
    if (tenths > shownTenths) note(`${done} of ${formatCount(total, 'case')}, ${missed} missed`)
    shownTenths = tenths
    if (interrupted.aborted) {
      await api.evals.stop.mutate({ id }).catch((error) => {
        // It has just ended by itself, and the next look gives its outcome.
        if (error.data?.code !== 'CONFLICT') throw error
      })
    }
  }
}
