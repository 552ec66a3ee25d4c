import { findPostgres, POSTGRES_ADVICE } from './find-postgres.js'
import { findTemporal, TEMPORAL_ADVICE } from './find-temporal.js'
import { runTool } from './run-program.js'
import { prepareServer } from './steps.js'

const missing = [!findPostgres() && POSTGRES_ADVICE, !findTemporal() && TEMPORAL_ADVICE].filter(Boolean)
if (missing.length > 0) {
  console.error(missing.join('\n'))
  process.exit(1)
}

await prepareServer()

const env = { NODE_ENV: 'test' }
for (const config of ['vitest.postgres.config.ts', 'server/testing/cluster/vitest.config.ts']) {
  await runTool('vitest/vitest.mjs', ['run', '--config', config], { env })
}
