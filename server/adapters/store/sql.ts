import {
  isDriverAdapterError,
  type MappedError,
  type SqlDriverAdapter,
  type SqlQuery,
} from '@prisma/driver-adapter-utils'

export type SqlValue = string | number | null

/** SQLite's driver as it is, or a pool that takes a whole transaction at once. */
export type Connection = {
  queryRaw(query: SqlQuery): Promise<{ rows: unknown[][] }>
  executeRaw(query: SqlQuery): Promise<number>
  /** Where there can be several writers: a statement that makes the transactions that begin with it take turns. */
  deletionLock?: string
} & (Pick<SqlDriverAdapter, 'startTransaction'> | { executeBatch(statements: readonly SqlQuery[]): Promise<void> })

/** For both databases: each `?` is a parameter, and a boolean is 0 or 1. PostgreSQL gives a BigInt or a count as text. */
export function sql(text: string, args: SqlValue[] = []): SqlQuery {
  return { sql: text, args, argTypes: args.map(() => ({ scalarType: 'unknown', arity: 'scalar' })) }
}

/** PostgreSQL refuses a larger Int, even in a query that matches nothing. */
export const MAX_INT = 2 ** 31 - 1

/** The rows of a query, each as its columns in order. */
export async function select<Row extends SqlValue[]>(connection: Connection, query: SqlQuery): Promise<Row[]> {
  return (await connection.queryRaw(query)).rows as Row[]
}

/** Two commits that lock the same rows in the same order cannot deadlock. The key is the first `columns` of a row. */
export function inKeyOrder(rows: Iterable<SqlValue[]>, columns = 1): SqlValue[][] {
  return Array.from(rows, (row) => ({ row, key: row.slice(0, columns).join('\0') }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ row }) => row)
}

/** Keeps a statement well inside SQLite's limit of 32,766 parameters. */
const ROWS_PER_STATEMENT = 1000

export function inChunks<Row>(rows: readonly Row[]): Row[][] {
  const length = Math.ceil(rows.length / ROWS_PER_STATEMENT)
  return Array.from({ length }, (_, n) => rows.slice(n * ROWS_PER_STATEMENT, (n + 1) * ROWS_PER_STATEMENT))
}

/** Multi-row INSERTs: none for no rows, and nearly always one. `into` is the table with its columns. */
export function inserts(into: string, rows: readonly SqlValue[][], onConflict = ''): SqlQuery[] {
  return inChunks(rows).map((some) =>
    sql(`INSERT INTO ${into} VALUES ${some.map(slotsFor).join()} ${onConflict}`, some.flat()),
  )
}

/** Runs all the statements or none. A lone statement is a transaction by itself. */
export async function atomically(connection: Connection, statements: readonly SqlQuery[]): Promise<void> {
  const [first] = statements
  if (!first) return
  if (statements.length === 1) return void (await connection.executeRaw(first))
  if ('executeBatch' in connection) return connection.executeBatch(statements)

  const transaction = await connection.startTransaction()
  try {
    for (const statement of statements) await transaction.executeRaw(statement)
  } catch (error) {
    await transaction.rollback()
    throw error
  }
  await transaction.commit()
}

/** The driver calls SQLITE_BUSY a `SocketTimeout`. */
export function failedWith(error: unknown, kind: MappedError['kind']): boolean {
  return isDriverAdapterError(error) && error.cause.kind === kind
}

/** A part of a WHERE clause, with the values of its parameters. */
export type Condition = [text: string, ...values: SqlValue[]]

export function allOf(conditions: (Condition | false | undefined)[]): Condition {
  const given = conditions.filter((condition) => typeof condition === 'object')
  return [given.map(([text]) => text).join(' AND ') || 'TRUE', ...given.flatMap(([, ...values]) => values)]
}

/** `(?,?,?)`, for a row or for `IN`. */
export function slotsFor(values: readonly unknown[]): string {
  return `(${values.map(() => '?').join()})`
}
