import { runTool } from './run-program.js'
import { prepareServer } from './steps.js'

await prepareServer()

const env = { NODE_ENV: 'test' }
await runTool('vitest/vitest.mjs', ['run', '--config', 'vitest.postgres.config.ts'], { env })
