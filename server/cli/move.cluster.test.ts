import { join } from 'node:path'
import Database from 'libsql'
import { expect, test } from 'vitest'
import { busyDesk, CLERK, decide, inboxOf } from '../testing/busy-desk'
import { emptyInstallation } from '../testing/installation'
import { treeline } from '../testing/treeline-process'

/** Every row of every table. */
function contentsOf(file) {
  const database = new Database(`file:${file}?mode=ro`)
  const select = (query) => database.prepare(query).raw().all()
  const tables = select(`SELECT name FROM sqlite_master WHERE type = 'table'`).flat()
  const rowsOf = (table) => select(`SELECT * FROM "${table}"`).map((row) => JSON.stringify(row))
  return Object.fromEntries(tables.map((table) => [table, rowsOf(table).sort()]))
}

test('a move needs no extra approval, and leaves nothing behind that could drive the same runs', async () => {
  const [old, { env }] = [emptyInstallation('SQLite'), emptyInstallation()]
  const { server, till, config, waiting, thinking } = await busyDesk(old)
  const [approval] = await inboxOf(server, waiting)
  const move = (to = env) => treeline(['move', '--data', old.data], { cwd: old.cwd, env: to })
  expect(await move()).toMatchObject({ code: 1, stderr: expect.stringContaining('Stop it first') })
  await server.kill()
  const tooSoon = await treeline(['runs', '--data', old.data], { cwd: old.cwd, env })
  expect(tooSoon).toMatchObject({ code: 1, stderr: expect.stringContaining('treeline move') })
  expect(await move()).toMatchObject({ code: 0, stderr: '' })

  const moved = { code: 1, stderr: expect.stringContaining('was moved to PostgreSQL') }
  for (const args of [['serve', '--port', '0'], ['runs'], ['backup', 'stale.db']]) {
    expect(await old.command(args)).toMatchObject(moved)
  }
  expect(await move(emptyInstallation().env)).toMatchObject(moved)

  old.env.DATABASE_URL = env.DATABASE_URL
  const next = await old.serve(config)
  expect(next.token).toBe(server.token)
  expect((await decide(next, approval, 'approve')).status).toBe(200)
  for (const id of [waiting, thinking]) expect((await next.settled(id)).status).toBe('succeeded')
  expect(till.requests.map(({ url }) => url).sort()).toEqual(['/note', '/refund', '/slow'])
})

test('every value and counter comes back from PostgreSQL as it went in', async () => {
  const [old, fresh] = [emptyInstallation('SQLite'), emptyInstallation()]
  const { server } = await busyDesk(old)
  const { id } = await server.api.trees.create.mutate({ yaml: CLERK })
  await server.kill()
  const database = new Database(join(old.data, 'treeline.db'))
  database.exec(`
    INSERT INTO "EvalCase" VALUES (3, '${id}', '{}'), (7, '${id}', '{}'); DELETE FROM "EvalCase" WHERE id = 7;
    INSERT INTO "User" (id, name, likeness, email, "emailVerified", "createdAt", "updatedAt")
      VALUES ('u', 'Made up', 'madeup', 'u@example.test', TRUE, '2027-01-04T23:59:59.120+00:00', '2027-07-01T00:00:00.000+00:00');
    WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
      INSERT INTO "Setting" SELECT 'k' || i, json_quote(hex(randomblob(iif(i % 1000, 5, 1500000)))) FROM n;
    UPDATE "Tally" SET cost = 0.1 + 0.2;`)
  const [before, after] = [join(old.cwd, 'before.db'), join(old.cwd, 'after.db')]
  await old.command(['backup', before])
  const env = { ...fresh.env, TZ: 'Asia/Kolkata' }
  expect((await treeline(['move', '--data', old.data], { cwd: old.cwd, env })).stderr).toBe('')
  expect((await treeline(['backup', after], { cwd: old.cwd, env })).code).toBe(0)
  expect(contentsOf(before).sqlite_sequence).toContain('["EvalCase",7]')
  expect(contentsOf(after)).toEqual(contentsOf(before))
})

test('a move that fails leaves SQLite in use and PostgreSQL empty', async () => {
  const [old, fresh] = [emptyInstallation('SQLite'), emptyInstallation()]
  await old.command(['runs'])
  new Database(join(old.data, 'treeline.db')).exec('CREATE TABLE stranger (n); INSERT INTO stranger VALUES (1)')
  const { code, stderr } = await treeline(['move', '--data', old.data], { cwd: old.cwd, env: fresh.env })
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Cannot move to PostgreSQL: .*stranger/)])
  expect((await old.command(['runs'])).code).toBe(0)
  expect((await fresh.command(['backup', 'none.db'])).stderr).toContain('nothing to back up')
})
