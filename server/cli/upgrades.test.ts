import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'libsql'
import { expect, test } from 'vitest'
import { DESK, deskScript } from '../testing/desk'
import { emptyInstallation } from '../testing/installation'
import { nextRelease } from '../testing/next-release'
import { TreelineProcess } from '../testing/treeline-process'

const MIGRATION = 'ALTER TABLE "Tree" ADD COLUMN "label" TEXT;'
const NEWER = { code: 1, stderr: expect.stringContaining('newer release') }

test('a migration waits for a copy, which the older release can restore', async () => {
  const [ours, fallback, next] = [emptyInstallation(), emptyInstallation(), nextRelease(MIGRATION)]
  writeFileSync(join(ours.cwd, 'desk.yaml'), DESK)
  await ours.command(['import', 'desk.yaml'])
  const copies = join(ours.data, 'backups')
  writeFileSync(copies, 'In the way')
  expect(await ours.command(['runs'], next)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('has not been migrated'),
  })
  expect((await ours.command(['export', 'desk'])).stdout).toBe(DESK)

  rmSync(copies)
  for (const _start of [1, 2]) expect((await ours.command(['export', 'desk'], next)).stdout).toBe(DESK)
  expect(readdirSync(copies)).toHaveLength(1)
  for (const args of [['runs'], ['backup', 'refused.db']]) expect(await ours.command(args)).toMatchObject(NEWER)

  await ours.command(['backup', 'newer.db'], next)
  expect(await fallback.command(['restore', join(ours.cwd, 'newer.db')])).toMatchObject(NEWER)
  expect((await fallback.command(['restore', join(copies, readdirSync(copies)[0])])).code).toBe(0)
  expect((await fallback.command(['export', 'desk'])).stdout).toBe(DESK)
})

test('an older backup is migrated as it is restored', async () => {
  const [old, fresh, next] = [emptyInstallation('SQLite'), emptyInstallation(), nextRelease(MIGRATION)]
  writeFileSync(join(old.cwd, 'desk.yaml'), DESK)
  await old.command(['import', 'desk.yaml'])
  await old.command(['backup', 'monday.db'])
  expect((await fresh.command(['restore', join(old.cwd, 'monday.db')], next)).code).toBe(0)
  expect((await fresh.command(['export', 'desk'], next)).stdout).toBe(DESK)
  expect(readdirSync(fresh.data)).not.toContain('backups')
})

test('a newer release’s database is left byte for byte, with the log that a kill left beside it', async () => {
  const { cwd, data, command } = emptyInstallation('SQLite')
  const newer = new TreelineProcess(['serve', '--port', '0', '--data', data], { cwd, program: nextRelease(MIGRATION) })
  await newer.printed('stdout', /ready/).finally(() => newer.signal('SIGKILL'))
  const files = () => ['treeline.db', 'treeline.db-wal'].map((name) => readFileSync(join(data, name), 'hex'))
  const before = files()
  expect(before).not.toContain('')
  for (const args of [['serve', '--port', '0'], ['runs'], ['backup', 'x.db']])
    expect(await command(args)).toMatchObject(NEWER)
  expect(files()).toEqual(before)
})

test('a run in a newer format is neither resumed nor restored, and other runs go on', async () => {
  const [ours, fresh] = [emptyInstallation('SQLite'), emptyInstallation('SQLite')]
  const server = await ours.serve()
  const models = await server.connectModels(deskScript)
  const { id } = await server.api.runs.start.mutate({ yaml: DESK, request: 'Hold on' })
  await models.waitFor((_, index) => index === 1)
  await server.kill()
  const database = new Database(join(ours.data, 'treeline.db'))
  database.exec(`UPDATE "Append" SET events = replace(events, '"format":1', '"format":2')`)
  const journal = () => database.prepare('SELECT events FROM "Append" WHERE "runId" = ?').raw().all([id])
  const before = journal()

  await server.restart()
  expect((await server.rest(`POST /runs/${id}/cancel`)).body.error.message).toContain('newer Treeline')
  expect((await server.run({ yaml: DESK, request: 'File it' })).status).toBe('succeeded')
  expect(journal()).toEqual(before)
  await ours.command(['backup', 'monday.db'])
  expect((await fresh.command(['restore', join(ours.cwd, 'monday.db')])).stderr).toContain('newer Treeline')
  expect(readdirSync(fresh.data)).not.toContain('treeline.db')
})
