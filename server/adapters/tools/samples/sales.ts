import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { refuse } from '@/server/core/treeline-error'
import { sqlSource } from '../sql/sql-source'
import type { Sample } from '../tool-source'
import { CHART_TOOLS } from './charts'
import { bundledFiles } from './sample-files'
import { offerOf, outcomeOf, readFile } from './sample-tool'

/** An ordinary `sql` connection, with two more tools for charts. */
export const salesSample: Sample = {
  name: 'sample-sales',
  summary: 'A year of made-up sales in SQLite, with charts',
  rules: {},

  open(folder) {
    const file = join(folder, 'sales.db')
    const database = sqlSource({ type: 'sql', file, timeout: '10s' }, { configDir: folder })
    const tools = [...(database.tools ?? []), ...CHART_TOOLS.map(offerOf)]
    return {
      tools,
      readOnly: true,
      list: async () => tools,
      close: () => database.close(),

      async call(name, args, options) {
        if (!existsSync(file)) createDatabase(file)
        const chartTool = CHART_TOOLS.find((tool) => tool.name === name)
        if (!chartTool) return database.call(name, args, options)

        async function query(sql: string) {
          const outcome = await database.call('query', { sql }, options)
          if (outcome.type !== 'returned') throw new Error(outcome.reason)
          return outcome.isError ? refuse(outcome.output) : JSON.parse(outcome.output)
        }
        return outcomeOf(() => chartTool.run(args, query, options.signal))
      },
    }
  },
}

function createDatabase(file: string): void {
  const partial = `${file}.partial`
  mkdirSync(dirname(file), { recursive: true })
  rmSync(partial, { force: true })
  const database = new DatabaseSync(partial)
  try {
    database.exec(`BEGIN; ${readFile(bundledFiles('sales'), 'sales.sql')} COMMIT;`)
  } finally {
    database.close()
  }
  renameSync(partial, file)
}
