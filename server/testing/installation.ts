import { join } from 'node:path'
import { scratchFolder } from './scratch-folder'
import { scratchServer } from './scratch-server'
import { databaseUrlFor } from './scratch-store'
import { treeline } from './treeline-process'

type DatabaseName = 'SQLite' | 'PostgreSQL'

/** The one that the tests are being run on. */
export const DATABASE: DatabaseName = databaseUrlFor('') ? 'PostgreSQL' : 'SQLite'

export type Installation = ReturnType<typeof emptyInstallation>

/** A data folder that is not there yet, and on PostgreSQL an empty schema, for the length of the current test. */
export function emptyInstallation(database = DATABASE) {
  const cwd = scratchFolder()
  const data = join(cwd, 'data')
  const env = { DATABASE_URL: (database === 'PostgreSQL' && databaseUrlFor(cwd)) || '' }
  return {
    ...{ cwd, data, env },
    command: (args: string[], program?: string) => treeline([...args, '--data', data], { cwd, env, program }),
    serve: (config?: object) => scratchServer({ config, env, flags: ['--data', data] }),
  }
}
