import { execFile, type SpawnOptionsWithoutStdio, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import pg from 'pg'
import { findPostgres, POSTGRES_ADVICE } from '../../scripts/find-postgres.js'
import { freePort } from './free-port'

export interface PostgresServer {
  /** For the superuser, `postgres`, unless another role is named. No role needs a password. */
  url(role?: string): string
  /** Runs statements as the superuser, and gives the rows if there was only one. */
  query(sql: string): Promise<Record<string, unknown>[]>
  /** Stops it with no warning, as a crash would, and starts it again on the same data and port. */
  restart(whileDown?: () => Promise<unknown>): Promise<void>
  pid(): number | undefined
  close(): Promise<void>
}

const NOBODY = { uid: 65534, gid: 65534 }

/** A real PostgreSQL server, in a scratch folder and on a free port. It syncs nothing unless told to. */
export async function startPostgres({ syncs = false } = {}): Promise<PostgresServer> {
  const programs = findPostgres()
  if (!programs) throw new Error(POSTGRES_ADVICE)
  const folder = mkdtempSync(join(tmpdir(), 'treeline-postgres-'))
  // It refuses to run as root.
  const isRoot = process.getuid?.() === 0
  if (isRoot) chownSync(folder, NOBODY.uid, NOBODY.gid)
  const options = { cwd: folder, env: { ...process.env, LC_ALL: 'C' }, ...(isRoot && NOBODY) }
  const cluster = ['--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-sync']
  await promisify(execFile)(join(programs, 'initdb'), ['-D', folder, ...cluster], options)

  const port = await freePort()
  const settings = ['listen_addresses=127.0.0.1', `port=${port}`, 'unix_socket_directories=', `fsync=${syncs}`]
  const start = () =>
    launch(join(programs, 'postgres'), ['-D', folder, ...settings.map((each) => `--${each}`)], options)
  let server = await start()

  const url = (role = 'postgres') => `postgres://${role}@127.0.0.1:${port}/postgres`
  return {
    url,
    async query(sql) {
      const client = new pg.Client(url())
      await client.connect()
      return (await client.query(sql).finally(() => client.end())).rows
    },
    async restart(whileDown) {
      await server.stop()
      await whileDown?.()
      server = await start()
    },
    pid: () => server.pid,
    async close() {
      await server.stop()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

async function launch(program: string, args: string[], options: SpawnOptionsWithoutStdio) {
  const server = spawn(program, args, options)
  const exited = once(server, 'close')
  await new Promise<void>((resolve, reject) => {
    let log = ''
    server.stderr.on('data', (chunk) => {
      log = log.slice(-2000) + chunk
      if (log.includes('ready to accept connections')) resolve()
    })
    void exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)))
  })
  return {
    pid: server.pid,
    async stop() {
      server.kill('SIGQUIT')
      await exited
    },
  }
}
