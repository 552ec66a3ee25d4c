import { execFileSync } from 'node:child_process'
import { chownSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { freePort } from '@/server/testing/free-port'
import { type PostgresServer, startPostgres } from '@/server/testing/postgres-server'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { scratchStore } from '@/server/testing/scratch-store'
import { readMigrations } from '../migrate'
import { openStore } from '../open-store'
import { select, sql } from '../sql'
import { readAddress } from './address'
import { connectClient } from './client'
import { migratePostgres } from './migrate-postgres'

const PASSWORD = 'planted/pass@word'

let postgres: PostgresServer
let dataFolder: string
beforeAll(async () => {
  postgres = await startPostgres()
  dataFolder = (await postgres.query('SHOW data_directory'))[0].data_directory
  const rules = join(dataFolder, 'pg_hba.conf')
  writeFileSync(rules, `host all owner 127.0.0.1/32 scram-sha-256\n${readFileSync(rules, 'utf8')}`)
  const certificate = '-x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', `req ${certificate} -keyout server.key -out server.crt`.split(' '), {
    cwd: dataFolder,
    stdio: 'ignore',
  })
  const { uid, gid } = statSync(dataFolder)
  chownSync(join(dataFolder, 'server.key'), uid, gid)
  await postgres.query(`CREATE ROLE owner LOGIN PASSWORD '${PASSWORD}'; ALTER ROLE owner SET synchronous_commit = off`)
  await postgres.query('CREATE DATABASE owned OWNER owner')
  await postgres.query("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")
  await postgres.query('ALTER SYSTEM SET ssl = on')
  await postgres.restart()
})
afterAll(() => postgres.close())

const inSchema = (schema) => `${postgres.url()}?schema=${schema}`
const asOwner = (database, password = encodeURIComponent(PASSWORD)) =>
  postgres.url(`owner:${password}`).replace(/postgres$/, database)
const open = (url, shared) => openStore(scratchFolder(), { url, shared })
const held = (url, shared) => scratchStore(scratchFolder(), { url, shared })
const tablesIn = async (schema) =>
  (await postgres.query(`SELECT tablename FROM pg_tables WHERE schemaname = '${schema}'`)).flatMap(Object.values)

describe('DATABASE_URL', () => {
  test.for([
    ['another database', () => 'mysql://me:planted@127.0.0.1/shop', /not a PostgreSQL address/],
    ['a bare / in the password', () => asOwner('owned', '12/planted'), /%2F/],
    ['a port that is no number', () => 'postgres://me:planted@127.0.0.1:port/shop', /cannot be read as/],
    ['a bad schema', () => asOwner('owned?schema=a"b'), /has a schema that/],
    ['a wrong password', () => asOwner('owned', 'planted'), /password authentication failed.*Check the user/],
    ['no password', () => postgres.url('owner'), /needs a password/],
    ['a database that is not there', () => asOwner('gone'), /"gone" does not exist. Create it/],
    ['a database of someone else', () => asOwner('postgres'), /permission denied.*owner of the database/],
    ['a database in Latin-1', () => asOwner('latin'), /LATIN1.*needs UTF8/],
    ['a server that is away', async () => `postgres://me:planted@127.0.0.1:${await freePort()}/a`, /ECONNREFUSED/],
    ['an unknown certificate', () => asOwner('owned?sslmode=verify-full'), /self-signed.*sslrootcert/],
    ['a certificate that is not there', () => asOwner('owned?sslrootcert=gone.crt'), /no such file.*gone.crt/],
  ])('with %s is refused clearly, and with no password shown', async ([, url, message]) => {
    const error = await open(await url()).catch((thrown) => thrown)
    expect(error).toMatchObject({ name: 'TreelineError', message: expect.stringMatching(message) })
    expect(inspect(error)).not.toContain('planted')
  })

  test.for([
    [() => 'sslmode=disable', false],
    [() => 'sslmode=require', true],
    [() => `sslmode=verify-full&sslrootcert=${dataFolder}/server.crt`, true],
  ])('chooses TLS, and commits are synced whatever the role says (%#)', async ([parameters, isEncrypted]) => {
    const { database } = await held(asOwner(`owned?${parameters()}`))
    const query = sql("SELECT ssl, current_setting('synchronous_commit') FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
    expect(await select(database.connection, query)).toEqual([[isEncrypted, 'on']])
  })
})

describe('migrations', () => {
  test('are applied once when four processes start at once', async () => {
    const stores = await Promise.all([1, 2, 3, 4].map(() => held(inSchema('four'), true)))
    await stores[0].settings.set('key', 'value')
    expect(await stores[3].settings.get('key')).toBe('value')
    expect(await postgres.query('TABLE four._treeline')).toEqual([{ migrations: readMigrations().length }])
  })

  test('go in whole or not at all, and a database from a newer release is refused', async () => {
    const url = inSchema('newer')
    await (await open(url)).close()
    const before = await tablesIn('newer')
    const client = await connectClient(readAddress(url))
    const migrate = (...more) => migratePostgres(client, 'newer', [...readMigrations('postgresql'), ...more])
    await expect(migrate('CREATE TABLE a ();', 'CREATE TABLE a ();')).rejects.toThrow(/already exists/)
    expect(await tablesIn('newer')).toEqual(before)

    await migrate('CREATE TABLE a ();').finally(() => client.end())
    await expect(open(url)).rejects.toThrow(/newer release/)
    expect(await postgres.query('TABLE newer._treeline')).toEqual([{ migrations: readMigrations().length + 1 }])
  })

  test('wait until no process of the earlier release is left', async () => {
    const url = inSchema('rolling')
    const earlier = await openStore(scratchFolder(), { url, shared: true })
    const client = await connectClient(readAddress(url))
    const migrate = () => migratePostgres(client, 'rolling', [...readMigrations('postgresql'), 'CREATE TABLE a ();'])
    await expect(migrate()).rejects.toThrow(/an earlier one is using/)
    await earlier.close()
    await migrate().finally(() => client.end())
    expect(await postgres.query('TABLE rolling._treeline')).toEqual([{ migrations: readMigrations().length + 1 }])
  })

  test('leave another app’s tables alone', async () => {
    await postgres.query('CREATE TABLE "Run" AS SELECT 42 AS miles')
    await expect(open(postgres.url())).rejects.toThrow(/not Treeline's, such as “Run”/)
    expect(await (await held(inSchema('beside'))).catalog.runs({ limit: 1 })).toEqual([])
    expect([await tablesIn('public'), await postgres.query('TABLE "Run"')]).toEqual([['Run'], [{ miles: 42 }]])
  })
})

describe('the lock', () => {
  test('admits one process alone, or any number that share', async () => {
    const url = inSchema('lock')
    const alone = await open(url)
    expect([await open(url), await open(url, true)]).toEqual([undefined, undefined])
    await alone.close()

    const folder = scratchFolder()
    for (const _ of [1, 2]) await scratchStore(folder, { url, shared: true })
    expect(await open(url)).toBeUndefined()
  })

  test('is taken again after a restart', async () => {
    const url = inSchema('again')
    await held(url)
    await postgres.restart()
    await expect
      .poll(() => postgres.query("SELECT FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'"))
      .toHaveLength(1)
    expect(await open(url)).toBeUndefined()
  })

  test('once lost to another process, keeps this one out until that has gone', async () => {
    const url = inSchema('lost')
    await (await open(url)).close()
    await postgres.query('CREATE ROLE ousted LOGIN SUPERUSER')
    const { settings } = await held(url.replace('postgres@', 'ousted@'))
    await settings.set('key', 'before')
    await postgres.query('ALTER ROLE ousted NOLOGIN')
    await postgres.query("SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE locktype = 'advisory'")
    const other = await open(url)
    await postgres.query('ALTER ROLE ousted LOGIN')

    await expect.poll(() => settings.set('key', 'meanwhile').catch(String)).toMatch(/Another Treeline process took/)
    await other.close()
    await expect.poll(() => settings.get('key')).toBe('before')
  })
})
