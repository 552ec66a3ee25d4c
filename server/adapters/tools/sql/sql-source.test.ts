import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { freePort } from '@/server/testing/free-port'
import { type PostgresServer, startPostgres } from '@/server/testing/postgres-server'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { scratchServer } from '@/server/testing/scratch-server'
import { problemsIn, scratchSource } from '@/server/testing/scratch-source'
import { call, lastWords, scriptFor } from '@/server/testing/stage/lines'

const SHOP = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
  CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER REFERENCES customers (id));
  CREATE VIEW names AS SELECT name FROM customers;
  INSERT INTO customers VALUES (1, 'Zoë 李'), (2, 'Sample');
  INSERT INTO orders VALUES (7, 1);`
const COUNTING = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)'
const ENDLESS = `${COUNTING} SELECT count(*) FROM n`
const RESET = "set_config('transaction_read_only', NULL, true)"

// `npm test` tries SQLite, and `npm run test:cluster` both.
const HAS_POSTGRES = process.env.TREELINE_TEST_POSTGRES !== undefined

let postgres: PostgresServer
beforeAll(async () => {
  if (!HAS_POSTGRES) return
  postgres = await startPostgres()
  // The role may write, so that only the connection keeps it from doing so.
  await postgres.query(`${SHOP}
    CREATE SEQUENCE tickets;
    CREATE FUNCTION wipe() RETURNS void LANGUAGE sql AS 'DELETE FROM orders';
    CREATE ROLE worker LOGIN;
    GRANT ALL ON SCHEMA public TO worker;
    GRANT ALL ON customers, orders, names TO worker;
    CREATE TABLE salaries (cents INTEGER);
    ALTER ROLE worker SET DateStyle = German`)
})
afterAll(() => postgres?.close())

function connect(settings, folder) {
  const { source, call } = scratchSource({ type: 'sql', ...settings }, folder)
  const query = (sql, options) => call('query', { sql }, options)
  const table = async (sql) => {
    const { output, ...outcome } = await query(sql)
    expect(outcome, output).toEqual({ type: 'returned' })
    return JSON.parse(output)
  }
  return { source, call, query, table }
}

function sqlite(settings, more = '') {
  const folder = scratchFolder()
  const database = new DatabaseSync(join(folder, 'shop.db'))
  database.exec(SHOP + more)
  database.close()
  return {
    ...connect({ file: 'shop.db', ...settings }, folder),
    folder,
    contents: () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]),
    busy: () =>
      execFileSync('ps', ['-A', '-o', 'ppid=,args='], { encoding: 'utf8' })
        .split('\n')
        .filter((line) => Number.parseInt(line, 10) === process.pid && line.includes('sqlite-reader')).length,
  }
}

function postgresql(settings) {
  return {
    ...connect({ url: postgres.url('worker'), ...settings }),
    contents: () =>
      postgres.query(`SELECT (SELECT json_agg(o) FROM orders o), (SELECT count(*) FROM pg_class) AS relations,
        (SELECT is_called FROM tickets), (SELECT count(*) FROM pg_largeobject_metadata) AS objects`),
    busy: async () =>
      (await postgres.query(`SELECT FROM pg_stat_activity WHERE usename = 'worker' AND query LIKE 'FETCH%'`)).length,
  }
}

describe.for([['SQLite', sqlite], ...(HAS_POSTGRES ? [['PostgreSQL', postgresql]] : [])])('on %s', ([, open]) => {
  test('a query gives its rows, and keeps columns of the same name apart', async () => {
    const { table } = open()
    const joined = 'SELECT o.id, c.id, name, NULL AS note FROM orders o JOIN customers c ON c.id = customer; -- all\n'
    expect(await table(joined)).toEqual({ columns: ['id', 'id', 'name', 'note'], rows: [[7, 1, 'Zoë 李', null]] })
    expect(await table("SELECT id FROM orders WHERE 'a;' = 'b'")).toEqual({ columns: ['id'], rows: [] })
  })

  test('the schema tool gives columns and keys, of all tables or of some', async () => {
    const { call } = open({ maxRows: 1 })
    const schema = async (args) => JSON.parse((await call('schema', args)).output).rows
    expect((await schema({})).map(([name]) => name)).toEqual(['customers', 'names', 'orders'])
    const [[, definition], ...others] = await schema({ table: 'ORDER' })
    expect([definition, others]).toEqual([expect.stringMatching(/customer integer.*REFERENCES customers/i), []])
    expect(await schema({ table: "' OR ''='" })).toEqual([])
  })

  test('a mistake comes back for the model to mend', async () => {
    expect(await open().query('SELECT colour FROM orders')).toMatchObject({
      isError: true,
      output: expect.stringContaining('colour'),
    })
  })

  test.for([
    'DELETE FROM orders',
    'DELETE FROM orders RETURNING id',
    'WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone',
    'SELECT 1; DELETE FROM orders',
    'SELECT 1 /* a */; /* b */ SELECT 2 /* c */',
    'SELECT 1; COMMIT; DELETE FROM orders',
    'SELECT 1\0; DELETE FROM orders',
    'CREATE TEMP TABLE mine AS SELECT 1',
    'COMMIT',
    '-- nothing',
  ])('%j is refused, and changes nothing', async (sql) => {
    const { query, contents } = open()
    const before = await contents()
    expect(await query(sql)).toMatchObject({ type: 'returned', isError: true })
    expect(await contents()).toEqual(before)
  })

  test('an endless result stops at the row limit and says so, but one that just fits does not', async () => {
    const { table } = open({ maxRows: 2 })
    const cut = expect.stringContaining('first 2 rows')
    expect(await table(`${COUNTING} SELECT i FROM n`)).toEqual({ cut, columns: ['i'], rows: [[1], [2]] })
    expect(await table('SELECT id FROM customers')).toEqual({ columns: ['id'], rows: [[1], [2]] })
  })

  test('long values are cut, and wide rows stop before the row limit', async () => {
    const { cut, rows } = await open().table(`${COUNTING} SELECT '${'😀'.repeat(50_000)}' AS face FROM n`)
    expect(cut).toContain('first 4 rows')
    expect(rows).toEqual(Array(4).fill([`${'😀'.repeat(10_000)}[Cut: it had 100000 characters.]`]))
  })

  test('the time limit stops the work itself', async () => {
    const { query, busy } = open({ timeout: '500ms' })
    expect(await query(ENDLESS)).toMatchObject({ isError: true, output: expect.stringContaining('limit of 500ms') })
    await expect.poll(busy).toBe(0)
  })

  test.for(['an abort', 'closing'])('so does %s, and meanwhile other queries are answered', async (way) => {
    const { source, query, table, busy } = open({ timeout: '1h' })
    const controller = new AbortController()
    const endless = query(ENDLESS, { signal: controller.signal })
    await expect.poll(busy).toBe(1)
    expect((await table('SELECT 1')).rows).toEqual([[1]])
    await (way === 'closing' ? source.close() : controller.abort())
    await endless
    await expect.poll(busy).toBe(0)
  })
})

describe('SQLite', () => {
  test('values stay exact', async () => {
    const values = "9007199254740993, -9007199254740991, 0.1, 1e999, x'00ff', '2031-02-03', cast(x'ff' AS TEXT)"
    expect((await sqlite().table(`SELECT ${values}`)).rows).toEqual([
      ['9007199254740993', -9007199254740991, 0.1, 'Infinity', '\\x00ff', '2031-02-03', '\ufffd'],
    ])
  })

  test.for([
    "ATTACH 'FOLDER/other.db' AS other",
    "VACUUM INTO 'FOLDER/other.db'",
    'PRAGMA journal_mode = WAL',
    'PRAGMA user_version = 3',
    'PRAGMA query_only = OFF',
    "SELECT writefile('FOLDER/other.db', 'x')",
    "SELECT readfile('FOLDER/shop.db')",
    "SELECT name FROM fsdir('FOLDER')",
    "SELECT load_extension('FOLDER/other')",
  ])('%s is refused, and touches no file', async (sql) => {
    const { query, contents, folder } = sqlite()
    const before = contents()
    expect(await query(sql.replace('FOLDER', folder))).toMatchObject({ type: 'returned', isError: true })
    expect(contents()).toEqual(before)
  })

  test('full-text search, JSON and the pragmas that describe a table work', async () => {
    const { table } = sqlite({}, "CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('red fox')")
    expect((await table("SELECT body, value FROM notes('fox'), json_each('[4]')")).rows).toEqual([['red fox', 4]])
    expect((await table('PRAGMA table_info(orders)')).rows).toHaveLength(2)
  })

  test('it reads what another program has committed to a write-ahead log, and no more', async () => {
    const { table, folder } = sqlite()
    const writer = new DatabaseSync(join(folder, 'shop.db'))
    onTestFinished(() => writer.close())
    writer.exec('PRAGMA journal_mode = WAL; INSERT INTO orders VALUES (8, 1); BEGIN; DELETE FROM orders')
    expect((await table('SELECT id FROM orders')).rows).toEqual([[7], [8]])
  })

  test.for([
    ['SELECT zeroblob(500000000)', 'too big'],
    [`${COUNTING} SELECT zeroblob(1000000) || i AS wide FROM n ORDER BY wide`, 'too much memory'],
  ])('a query that would fill the memory is stopped (%#)', async ([sql, reason]) => {
    expect(await sqlite().query(sql)).toMatchObject({ isError: true, output: expect.stringContaining(reason) })
  })

  test.for([
    ['missing.db', 'unable to open'],
    ['notes.txt', 'not a database'],
  ])('%s is reported, and no database is made', async ([file, reason]) => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'notes.txt'), 'Plain words. '.repeat(100))
    const { source, query } = connect({ file }, folder)
    await expect(source.list()).rejects.toThrow(reason)
    expect(await query('SELECT 1')).toMatchObject({ type: 'unsent', reason: expect.stringContaining(file) })
    expect(readdirSync(folder)).toEqual(['notes.txt'])
  })
})

describe.for(HAS_POSTGRES ? ['PostgreSQL'] : [])('%s', () => {
  test('values stay exact', async () => {
    const values = {
      '9007199254740993': '9007199254740993',
      'count(*)': 1,
      '12345678901234567890.10': '12345678901234567890.10',
      '0.1::float8 + 0.2': 0.30000000000000004,
      "'NaN'::float8": 'NaN',
      true: true,
      "date '2031-02-03'": '2031-02-03',
      "timestamp '2031-02-03 04:05:06.789012'": '2031-02-03 04:05:06.789012',
      "'\\x00ff'::bytea": '\\x00ff',
      "'[9007199254740993]'::jsonb": '[9007199254740993]',
    }
    expect((await postgresql().table(`SELECT ${Object.keys(values)}`)).rows).toEqual([Object.values(values)])
  })

  test.for([
    'SET TRANSACTION READ WRITE',
    "SELECT set_config('transaction_read_only', 'off', false), wipe()",
    'SELECT wipe()',
    'SELECT * INTO mine FROM orders',
    'SELECT * FROM orders FOR UPDATE',
    'DO $$ BEGIN COMMIT; DELETE FROM orders; END $$',
    'COPY orders TO STDOUT',
    "SELECT pg_read_file('PG_VERSION')",
  ])('%s is refused, and changes nothing', async (sql) => {
    const { query, contents } = postgresql()
    const before = await contents()
    expect(await query(sql)).toMatchObject({ type: 'returned', isError: true })
    expect(await contents()).toEqual(before)
  })

  test('what a read-only transaction lets through does not outlast the query', async () => {
    const { query, table, contents } = postgresql()
    const before = await contents()
    await query("SELECT set_config('search_path', 'nowhere', false), pg_advisory_lock(1)")
    await query('SELECT lo_create(0)')
    await query(`SELECT ${RESET}, wipe()`)
    expect((await table('SELECT id FROM orders')).rows).toEqual([[7]])
    expect(await contents()).toEqual(before)
    await expect.poll(() => postgres.query("SELECT FROM pg_locks WHERE locktype = 'advisory'")).toEqual([])
  })

  test('a sequence, which no rollback restores, cannot be moved even by a role that has the right', async () => {
    await postgres.query('CREATE ROLE clerk LOGIN; GRANT ALL ON tickets TO clerk')
    await connect({ url: postgres.url('clerk') }).query(`SELECT ${RESET}, nextval('tickets')`)
    expect(await postgres.query('SELECT is_called FROM tickets')).toEqual([{ is_called: false }])
  })

  test('a query cannot lift its own time limit', async () => {
    const { query, busy } = postgresql({ timeout: '500ms' })
    expect((await query("SELECT set_config('statement_timeout', '0', false), pg_sleep(600)")).isError).toBe(true)
    await expect.poll(busy).toBe(0)
  })

  test.for(["repeat('x', 40000000)", "repeat('x', 40000000)::integer"])('%s is not read whole', async (value) => {
    expect(await postgresql().query(`SELECT ${value}`)).toMatchObject({ output: expect.stringContaining('too big') })
  })

  test.for(['SUPERUSER', 'REPLICATION', 'IN ROLE pg_read_server_files', 'NOINHERIT IN ROLE postgres'])(
    'a role with %s is refused, with the way to make a safe one',
    async (power) => {
      await postgres.query(`DROP ROLE IF EXISTS mighty; CREATE ROLE mighty LOGIN ${power}`)
      const { source, query } = connect({ url: postgres.url('mighty') })
      await expect(source.list()).rejects.toThrow('CREATE ROLE reader')
      expect((await query('SELECT 1')).type).toBe('unsent')
    },
  )

  test('the time limit holds for a server that never greets', async () => {
    const mute = createServer((socket) => socket.resume()).listen(0, '127.0.0.1')
    await once(mute, 'listening')
    const { source } = connect({ url: `postgres://worker@127.0.0.1:${mute.address().port}/shop`, timeout: '200ms' })
    await expect(source.list()).rejects.toThrow('time limit')
    await once(mute.close(), 'close')
  })

  test('a worker reads it through a real server, with no approval, and the password is shown nowhere', async () => {
    const server = await scratchServer()
    await server.connectModels(scriptFor({ analyst: [call('query', { sql: 'SELECT id FROM orders' }), lastWords] }))
    await server.api.tools.save.mutate({ name: 'shop', type: 'sql', url: postgres.url('worker:planted-password') })
    const run = await server.run({ yaml: 'agents: { analyst: { tools: [shop/query] } }', request: 'List the orders' })
    expect(run.output).toBe('{"columns":["id"],"rows":[[7]]}')
    expect(JSON.stringify(await server.api.tools.list.query())).not.toContain('planted')
  })

  test('a server that is away, or that drops the connection, is no mistake of the model', async () => {
    const away = connect({ url: `postgres://worker@127.0.0.1:${await freePort()}/shop` })
    expect(await away.query('SELECT 1')).toMatchObject({ type: 'unsent', reason: expect.stringContaining('REFUSED') })

    const { query, busy } = postgresql()
    const dropped = query('SELECT pg_sleep(600)')
    await expect.poll(busy).toBe(1)
    await postgres.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'worker'")
    expect((await dropped).type).toBe('unsent')
  })
})

test.for([
  [{}, 'either a file'],
  [{ file: 'a.db', url: 'postgres://host/a' }, 'either a file'],
  [{ url: 'mysql://host/a' }, 'url: Give an address such as postgres://'],
  [{ file: 'a.db', timeout: 'soon' }, 'timeout: Give a time'],
  [{ file: 'a.db', timeout: 0 }, 'timeout: Give a time'],
])('the settings %j are refused', ([settings, problem]) => {
  expect(problemsIn({ type: 'sql', ...settings })).toEqual([expect.stringContaining(problem)])
})
