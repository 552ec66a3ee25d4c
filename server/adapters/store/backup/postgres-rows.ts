/** Moves rows between PostgreSQL and a SQLite file. It knows no table by name, so whatever a migration adds comes along. */
import Database from 'libsql'
import pg from 'pg'
import { quoted, type Row, SqliteFile } from './sqlite-file'

const { BOOL, FLOAT8, TIMESTAMP } = pg.types.builtins
const ROWS_AT_A_TIME = 1000
const BYTES_AT_A_TIME = 2_000_000

/** From PostgreSQL's text to what Prisma keeps in SQLite. A column turns the text of a whole number into one itself. */
const FOR_SQLITE: Record<number, (text: string) => Row[number]> = {
  [BOOL]: (text) => Number(text === 't'),
  [FLOAT8]: Number,
  [TIMESTAMP]: (text) => new Date(`${text}Z`).toISOString().replace('Z', '+00:00'),
}
const types = { getTypeParser: (type: number) => FOR_SQLITE[type] ?? String }

/** Fills an empty file, through `migrations`, with what the client's transaction sees. */
export async function copyFromPostgres(client: pg.ClientBase, path: string, migrations: string[]): Promise<void> {
  const database = new Database(path)
  try {
    // It is a draft, to be synced once and thrown away on any failure.
    database.exec(`PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
      ${migrations.join('\n')}
      PRAGMA user_version = ${migrations.length}; PRAGMA foreign_keys = OFF;`)
    const tables = await SqliteFile.open(path, 'ro', (file) =>
      file.tables().map((name) => ({ name, columns: file.columns(name) })),
    )
    await client.query(`SET LOCAL datestyle = 'ISO'`)
    database.exec('BEGIN')
    for (const { name, columns } of tables) {
      const insert = database.prepare(`INSERT INTO ${quoted(name)} (${columns}) VALUES (${columns.map(() => '?')})`)
      await eachRow(client, `SELECT ${columns} FROM ${quoted(name)}`, (row) => insert.run(row))
      const sequence = await sequenceOf(client, name)
      if (!sequence) continue
      const { rows } = await client.query(`SELECT last_value FROM ${sequence} WHERE is_called`)
      database.prepare('DELETE FROM sqlite_sequence WHERE name = ?').run([name])
      database.prepare('INSERT INTO sqlite_sequence VALUES (?, ?)').run([name, BigInt(rows[0]?.last_value ?? 0)])
    }
    database.exec('COMMIT')
  } finally {
    database.close()
  }
}

/** Adds all the file's rows to empty tables, in the client's transaction. */
export async function copyToPostgres(file: SqliteFile, client: pg.ClientBase): Promise<void> {
  for (const table of file.tables()) {
    const columns = file.columns(table)
    for (const rows of batchesOf(file, table, columns)) {
      let slot = 0
      const values = rows.map((row) => `(${row.map(() => `$${++slot}`)})`)
      await client.query(`INSERT INTO ${quoted(table)} (${columns}) VALUES ${values}`, rows.flat())
    }
    await client.query(`ANALYZE ${quoted(table)}`)
    // From the counter, not the rows: the id of a row that was deleted is not given out again.
    const sequence = await sequenceOf(client, table)
    const last = sequence && file.select('SELECT seq FROM file.sqlite_sequence WHERE name = ?', table)[0]?.[0]
    if (last) await client.query('SELECT setval($1, $2)', [sequence, last])
  }
}

/** Rows are handed over as they arrive, and the socket is not read meanwhile, so none gather in memory. */
function eachRow(client: pg.ClientBase, text: string, take: (row: Row) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const query = new pg.Query({ text, types, rowMode: 'array' } as pg.QueryConfig)
    query.on('row', (row) => {
      try {
        take(row)
      } catch (error) {
        reject(error)
      }
    })
    client.query(query.on('end', () => resolve()).on('error', reject))
  })
}

/** Sizes are read first, since one row may be as large as thousands of others. */
function* batchesOf(file: SqliteFile, table: string, columns: string[]): Generator<Row[]> {
  const size = columns.map((column) => `ifnull(octet_length(${column}), 0)`).join(' + ')
  const next = `FROM file.${quoted(table)} WHERE rowid > ? ORDER BY rowid LIMIT ?`
  for (let after: Row[number] = Number.MIN_SAFE_INTEGER; ; ) {
    let bytes = 0
    const batch: Row[] = file
      .select(`SELECT rowid, ${size} ${next}`, after, ROWS_AT_A_TIME)
      .filter(([, size], index) => {
        bytes += Number(size)
        return index === 0 || bytes <= BYTES_AT_A_TIME
      })
    if (batch.length === 0) return
    yield file.select(`SELECT ${columns} ${next}`, after, batch.length)
    after = batch.at(-1)?.[0] ?? null
  }
}

async function sequenceOf(client: pg.ClientBase, table: string): Promise<string | undefined> {
  const { rows } = await client.query(
    `SELECT max(pg_get_serial_sequence($1::text, attname)) AS name FROM pg_attribute
       WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped`,
    [quoted(table)],
  )
  return rows[0].name ?? undefined
}
