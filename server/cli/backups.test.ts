import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'libsql'
import { describe, expect, test } from 'vitest'
import { busyDesk, CLERK, decide, inboxOf } from '../testing/busy-desk'
import { DATABASE, emptyInstallation } from '../testing/installation'
import { scratchFolder } from '../testing/scratch-folder'
import { TreelineProcess } from '../testing/treeline-process'

test.each(
  DATABASE === 'SQLite'
    ? [['SQLite', 'SQLite']]
    : [
        ['SQLite', 'PostgreSQL'],
        ['PostgreSQL', 'SQLite'],
        ['PostgreSQL', 'PostgreSQL'],
      ],
)('a backup of a busy %s, restored to %s, repeats no write that was made after it', async (from, to) => {
  const [old, fresh] = [emptyInstallation(from), emptyInstallation(to)]
  const { server, till, config, goOn, ended, waiting, writing, thinking } = await busyDesk(old)
  const file = join(old.cwd, 'monday.db')
  expect((await old.command(['backup', file])).code).toBe(0)
  expect([readdirSync(old.cwd), statSync(file).mode & 0o777]).toEqual([['data', 'monday.db'], 0o600])

  const [approval] = await inboxOf(server, waiting)
  await decide(server, approval, 'approve')
  goOn()
  for (const id of [waiting, writing, thinking]) expect((await server.settled(id)).status).toBe('succeeded')
  expect(till.requests).toHaveLength(3)

  const bytes = readFileSync(file)
  const restored = await fresh.command(['restore', file])
  expect(restored).toMatchObject({ code: 0, stderr: expect.stringContaining('3 runs had not ended') })
  expect(readFileSync(file).equals(bytes)).toBe(true)
  if (existsSync(join(old.data, 'secrets.key')))
    copyFileSync(join(old.data, 'secrets.key'), join(fresh.data, 'secrets.key'))
  const twin = await fresh.serve(config)
  expect(await twin.rest(`GET /runs/${ended}/events`)).toEqual(await server.rest(`GET /runs/${ended}/events`))

  const fork = (await twin.rest(`POST /runs/${thinking}/fork`, { seq: 1 })).body.id
  for (const id of [waiting, writing, thinking, fork]) expect((await twin.settled(id)).status).toBe('waiting')
  const warned = { kind: 'tool-approval', reason: expect.stringContaining('restored from a backup') }
  for (const id of [waiting, thinking, fork]) expect(await inboxOf(twin, id)).toMatchObject([warned])
  expect(await inboxOf(twin, writing)).toMatchObject([{ kind: 'unknown-outcome' }])
  expect((await decide(twin, approval, 'approve')).status).toBe(409)
  expect(till.requests).toHaveLength(3)

  await decide(twin, (await inboxOf(twin, thinking))[0], 'approve')
  expect([(await twin.settled(thinking)).status, till.requests.length]).toEqual(['succeeded', 4])
  expect((await twin.run({ yaml: CLERK, request: 'note' })).status).toBe('succeeded')
})

test('a backup holds no key or token, and a restore says when it lacks the key', async () => {
  const old = emptyInstallation()
  const server = await old.serve()
  await server.api.connections.save.mutate({ name: 'paid', type: 'openai', apiKey: 'made-up-quokka-key' })
  const file = join(old.cwd, 'monday.db')
  await old.command(['backup', file])
  const key = readFileSync(join(old.data, 'secrets.key'), 'utf8').trim()
  expect([key, server.token, 'quokka'].filter((secret) => readFileSync(file).includes(secret))).toEqual([])

  const [without, withKey] = [emptyInstallation(), emptyInstallation()]
  withKey.env.TREELINE_SECRET_KEY = key
  expect(await without.command(['restore', file])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('secrets.key'),
  })
  expect(await withKey.command(['restore', file])).toMatchObject({ code: 0, stderr: '' })
})

describe('bad input', () => {
  async function backedUp() {
    const old = emptyInstallation()
    expect(await old.command(['backup', 'none.db'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('nothing to back up'),
    })
    await old.command(['runs'])
    await old.command(['backup', 'monday.db'])
    return { old, file: join(old.cwd, 'monday.db') }
  }

  test('nothing is overwritten, and a backup that fails leaves no file', async () => {
    const { old, file } = await backedUp()
    const bytes = readFileSync(file)
    expect(await old.command(['backup', file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exists already'),
    })
    expect(await old.command(['restore', file])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('not empty'),
    })
    expect((await old.command(['backup', 'gone/x.db'])).stderr).toMatch(
      /^Cannot back up to .*no such file or directory/,
    )

    const command = new TreelineProcess(['backup', 'cut.db', '--data', old.data], { ...old, fileSizeLimit: 40_000 })
    expect([await command.exited, command.stderr]).toEqual([1, expect.stringMatching(/^Cannot back up to /)])
    expect([readdirSync(old.cwd), readFileSync(file).equals(bytes)]).toEqual([['data', 'monday.db'], true])
  })

  test('a file that is missing, damaged or something else is refused, and the place stays empty', async () => {
    const { file } = await backedUp()
    const [fresh, folder] = [emptyInstallation(), scratchFolder()]
    const bytes = readFileSync(file)
    const files = {
      cut: bytes.subarray(0, 20_000),
      holed: Buffer.from(bytes).fill(7, 20_000, 30_000),
      text: 'Notes',
      empty: '',
    }
    for (const [kind, content] of Object.entries(files)) writeFileSync(join(folder, kind), content)
    new Database(join(folder, 'other')).exec('CREATE TABLE notes (n); PRAGMA user_version = 1')
    for (const kind of [...Object.keys(files), 'other', 'missing']) {
      const refusal = { code: 2, stderr: expect.stringMatching(/not a whole backup|There is no file/) }
      expect(await fresh.command(['restore', join(folder, kind)]), kind).toMatchObject(refusal)
    }
    expect((await fresh.command(['restore', file])).code).toBe(0)
    expect(readdirSync(fresh.data).filter((each) => each.includes('partial'))).toEqual([])
  })
})

test('a backup that is put in a data folder by hand is not served', async () => {
  const [old, fresh] = [emptyInstallation(), emptyInstallation('SQLite')]
  await old.command(['runs'])
  mkdirSync(fresh.data)
  await old.command(['backup', join(fresh.data, 'treeline.db')])
  expect(await fresh.command(['runs'])).toMatchObject({ code: 1, stderr: expect.stringContaining('treeline restore') })
})

test('runs and deletions go on while a backup reads', async () => {
  const installation = emptyInstallation('SQLite')
  const server = await installation.serve()
  const rehearse = () => server.run({ yaml: 'agents: { clerk: }', request: 'File it', rehearse: true })
  const { id } = await rehearse()
  const reader = new Database(`file:${join(installation.data, 'treeline.db')}?mode=ro`)
  reader.exec('BEGIN; SELECT count(*) FROM "Run"')
  expect((await server.rest(`DELETE /runs/${id}`)).status).toBe(200)
  expect((await rehearse()).status).toBe('succeeded')
  reader.exec('COMMIT')
})
