import { runTool } from './run-program.js'
import { prepareServer } from './steps.js'

await prepareServer()
await runTool('tsx/dist/cli.mjs', ['bench/wide/main.ts', ...process.argv.slice(2)])
