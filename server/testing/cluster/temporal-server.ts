import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { findTemporal, TEMPORAL_ADVICE } from '../../../scripts/find-temporal.js'
import { freePort } from '../free-port'

export type TemporalServer = Awaited<ReturnType<typeof startTemporal>>

/** Temporal's development server, on loopback. It keeps its state in a file, and so can be restarted. */
export async function startTemporal(namespace = 'default') {
  const program = findTemporal()
  if (!program) throw new Error(TEMPORAL_ADVICE)
  const folder = mkdtempSync(join(tmpdir(), 'treeline-temporal-'))
  const options = { env: { NODE_ENV: 'production', HOME: folder } as const }
  const port = await freePort()
  const flags = [
    ...['--ip', '127.0.0.1', '--port', String(port), '--headless', '--namespace', namespace],
    ...['--db-filename', join(folder, 'temporal.db'), '--dynamic-config-value', 'matching.enableFairness=true'],
    ...['--sqlite-pragma', 'journal_mode=wal', '--sqlite-pragma', 'synchronous=normal'],
  ]

  const launch = async () => {
    const child = spawn(program, ['server', 'start-dev', ...flags], options)
    const exited = once(child, 'close')
    let log = ''
    await new Promise<void>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (chunk) => {
          log = log.slice(-2000) + chunk
          if (log.includes(`:${port}\n`)) resolve()
        })
      }
      void exited.then(() => reject(new Error(`Temporal did not start:\n${log}`)))
    })
    return {
      pid: child.pid,
      async kill() {
        child.kill('SIGKILL')
        await exited
      },
    }
  }

  let server = await launch()
  return {
    port,
    pid: () => server.pid,
    /** Runs a command of Temporal's own client in the namespace, and gives its JSON. */
    async ask(...args: string[]) {
      const where = ['--address', `127.0.0.1:${port}`, '--namespace', namespace, '--output', 'json']
      return JSON.parse((await promisify(execFile)(program, [...args, ...where], options)).stdout)
    },
    async restart(whileDown?: () => Promise<unknown>) {
      await server.kill()
      await whileDown?.()
      server = await launch()
    },
    async close() {
      await server.kill()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
