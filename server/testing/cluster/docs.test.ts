import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, symlinkSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { peerDependencies } from '../../../package.json'
import { findPostgres } from '../../../scripts/find-postgres.js'
import { readExamples } from '../docs/read-examples'
import { freePort } from '../free-port'
import { startPostgres } from '../postgres-server'
import { scratchFolder } from '../scratch-folder'
import { environmentOf, TREELINE } from '../treeline-process'

const [install, start] = readExamples(readFileSync('docs/cluster.md', 'utf8'))

test('the docs name the packages that a cluster needs', () => {
  const [, names, version] = /\{(.*)\}@(.*)/.exec(install.code)
  expect(Object.fromEntries(names.split(',').map((name) => [`@temporalio/${name}`, version]))).toEqual(peerDependencies)
})

test('the commands in the docs start a cluster', async () => {
  const postgres = await startPostgres()
  onTestFinished(() => postgres.close())
  const ports = {
    5432: new URL(postgres.url()).port,
    7233: await freePort(),
    4200: await freePort(),
    4201: await freePort(),
  }
  const script = start.code.replace(/5432|7233|420[01]/g, (port) => ports[port])
  const cwd = scratchFolder()
  symlinkSync(TREELINE, join(cwd, 'treeline'))
  const PATH = [cwd, findPostgres(), process.env.PATH].join(delimiter)
  const env = environmentOf({ cwd, env: { PATH, PGHOST: '127.0.0.1', PGPORT: ports[5432], PGUSER: 'postgres' } })

  // In a group of its own, with all that it leaves running.
  const shell = spawn('bash', ['-e', '-c', script], { cwd, env, detached: true })
  const closed = once(shell, 'close')
  onTestFinished(async () => {
    process.kill(-shell.pid, 'SIGKILL')
    await closed
  })
  let printed = ''
  for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (text) => (printed += text))
  expect((await once(shell, 'exit'))[0], printed).toBe(0)
  await expect.poll(() => printed).toMatch(/succeeded.*Hello/)
})
