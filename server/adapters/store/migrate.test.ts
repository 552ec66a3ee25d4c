import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { schemaFor } from '@/scripts/prisma-schema.js'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { PROVIDERS } from './database'
import { migrate, readMigrations } from './migrate'
import { SafeLibSql } from './safe-libsql'
import { schemaDrift } from './schema-drift'
import { sql } from './sql'

const schema = schemaFor('sqlite')
const withLabels = schema.replace('model Tree {', 'model Tree {\n  label String @default("")')

async function emptyDatabase() {
  const file = join(scratchFolder(), 'test.db')
  const connection = await new SafeLibSql(file).connect()
  onTestFinished(() => connection.dispose())
  const select = async (query) => (await connection.queryRaw(sql(query))).rows.flat()
  return { file, connection, select }
}

test.each(PROVIDERS)('the migrations for %s match the schema', async (provider) => {
  const migrations = readMigrations(provider)
  expect(await schemaDrift(migrations, schemaFor(provider), provider)).toBeUndefined()
  expect(await schemaDrift([...migrations, 'DROP INDEX "Run_wakeAt_idx";'], schemaFor(provider), provider)).toContain(
    'wakeAt',
  )
  expect(migrations).toHaveLength(readMigrations().length)
})

test('a migration that rebuilds a table keeps the rows that refer to it', async () => {
  const { connection, select } = await emptyDatabase()
  await migrate(connection)
  await connection.executeRaw(sql(`INSERT INTO "Tree" (id, revision, "savedAt", facts) VALUES ('t', 1, 0, '{}')`))
  await connection.executeRaw(sql(`INSERT INTO "Revision" VALUES ('t', 1, 0, 'owner', 'kept')`))

  const next = await schemaDrift(readMigrations(), withLabels)
  expect(next).toContain('DROP TABLE "Tree"')
  await migrate(connection, [...readMigrations(), next])

  expect(await select('SELECT yaml FROM "Revision"')).toEqual(['kept'])
  expect(await select('PRAGMA foreign_keys')).toEqual([1])
  expect(await select('PRAGMA journal_mode')).toEqual(['wal'])
})

test('a migration that fails leaves no trace', async () => {
  const { connection, select } = await emptyDatabase()
  await expect(migrate(connection, ['CREATE TABLE a (n);', 'CREATE TABLE a (n);'])).rejects.toThrow()
  expect(await select('SELECT name FROM sqlite_master')).toEqual([])
  expect(await select('PRAGMA user_version')).toEqual([0])
})

test('a database from a newer release is refused untouched', async () => {
  const { file, connection } = await emptyDatabase()
  await connection.executeScript('CREATE TABLE future (n); PRAGMA user_version = 999;')
  const before = readFileSync(file)
  await expect(migrate(connection)).rejects.toThrow(/newer release/)
  expect(readFileSync(file).equals(before)).toBe(true)
})
