/**
 * The overview's figures are added up as each run ends, by tree, agent and hour or day. So reading them costs the same
 * however many runs there have been, and they outlast the runs.
 */
import { createHash } from 'node:crypto'
import type { SqlQuery } from '@prisma/driver-adapter-utils'
import { addFigures, FIGURE_NAMES, type Figures, noFigures } from '@/server/core/overview/figures'
import { STEPS, startOfStep } from '@/server/core/overview/periods'
import { MAX_NAME_LENGTH } from '@/server/core/tree/stated-limits'
import type { TalliedTree, Tallies, TallyQuery } from '@/server/engine/catalog'
import type { Append } from '@/server/engine/journal'
import { allOf, type Connection, inKeyOrder, inserts, type SqlValue, select, sql } from './sql'

const MAX_ROWS = 200
const KEY_COLUMNS = 5
const UNSAVED = 'named:'
/** In place of an agent, for the figures of whole runs. A name is stored as JSON, so none is empty. */
const WHOLE_RUN = ''

const ADD = FIGURE_NAMES.map((name) => `${name} = "Tally".${name} + excluded.${name}`).join()
const SUMS = FIGURE_NAMES.map((name) => `sum(${name}) AS ${name}`).join()

export function tallyWrites(appends: readonly Append[]): SqlQuery[] {
  // PostgreSQL lets one statement change a row only once.
  const tallies = new Map<string, { key: SqlValue[]; figures: Figures }>()
  const names = new Map<string, string>()
  for (const { summary, figures } of appends) {
    if (!figures || summary?.endedAt === undefined || summary.rehearsal || summary.evalId) continue
    const name = JSON.stringify(summary.treeName)
    const tree = summary.treeId ?? unsavedKey(name)
    names.set(tree, name)
    for (const step of STEPS) {
      for (const [agent, added] of [[undefined, figures.run] as const, ...figures.agents]) {
        const key = [
          step,
          Number(!!agent),
          startOfStep(summary.endedAt, step),
          tree,
          JSON.stringify(agent) ?? WHOLE_RUN,
        ]
        const sum = tallies.get(key.join())?.figures ?? noFigures()
        tallies.set(key.join(), { key, figures: addFigures(sum, added) })
      }
    }
  }
  const rows = Array.from(tallies.values(), ({ key, figures }) => [
    ...key,
    ...FIGURE_NAMES.map((name) => figures[name]),
  ])
  return [
    ...inserts(
      `"Tally" (step, depth, start, tree, agent, ${FIGURE_NAMES.join()})`,
      inKeyOrder(rows, KEY_COLUMNS),
      `ON CONFLICT (step, depth, start, tree, agent) DO UPDATE SET ${ADD}`,
    ),
    ...inserts(
      '"TalliedTree" (tree, name)',
      inKeyOrder(names),
      'ON CONFLICT (tree) DO UPDATE SET name = excluded.name WHERE "TalliedTree".name <> excluded.name',
    ),
  ]
}

export async function readTallies(connection: Connection, { step, since, tree }: TallyQuery): Promise<Tallies> {
  function sums(depth: number, columns: string) {
    const [where, ...values] = allOf([
      ['step = ? AND depth = ? AND start >= ?', step, depth, since],
      tree !== undefined && ['tree = ?', tree],
    ])
    return { text: `SELECT ${columns}, ${SUMS} FROM "Tally" WHERE ${where} GROUP BY ${columns}`, values }
  }
  function withNames({ text, values }: ReturnType<typeof sums>, order: string) {
    const named = `SELECT name, sums.* FROM (${text}) sums JOIN "TalliedTree" USING (tree)`
    return select<[string, string, ...SqlValue[]]>(
      connection,
      sql(`${named} ORDER BY ${order} LIMIT ${MAX_ROWS}`, values),
    )
  }

  const byStep = sums(0, 'start')
  const steps = await select(connection, sql(byStep.text, byStep.values))
  const trees = await withNames(sums(0, 'tree'), 'count DESC, name')
  const agents = await withNames(sums(1, 'tree, agent'), 'troubled DESC, count DESC, agent')
  return {
    steps: steps.map(([start, ...figures]) => ({ start: Number(start), ...figuresIn(figures) })),
    trees: trees.map(([name, key, ...figures]) => ({ tree: treeOf(key, name), ...figuresIn(figures) })),
    agents: agents.map(([name, key, agent, ...figures]) => ({
      tree: treeOf(key, name),
      agent: JSON.parse(String(agent)),
      ...figuresIn(figures),
    })),
  }
}

/** A tree's name can be of any length, and a key in PostgreSQL cannot. */
function unsavedKey(name: string): string {
  return UNSAVED + (name.length <= MAX_NAME_LENGTH ? name : createHash('sha256').update(name).digest('hex'))
}

function treeOf(key: string, name: string): TalliedTree {
  return { key, id: key.startsWith(UNSAVED) ? undefined : key, name: JSON.parse(name) }
}

function figuresIn(columns: SqlValue[]): Figures {
  return Object.fromEntries(FIGURE_NAMES.map((name, index) => [name, Number(columns[index])])) as Figures
}
