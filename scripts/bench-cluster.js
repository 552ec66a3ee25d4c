import { runTool } from './run-program.js'
import { prepareServer } from './steps.js'

await prepareServer()
await runTool('tsx/dist/cli.mjs', ['bench/cluster.ts'])
