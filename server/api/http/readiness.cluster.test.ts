import { expect, onTestFinished, test } from 'vitest'
import { startPostgres } from '@/server/testing/postgres-server'
import { scratchServer } from '@/server/testing/scratch-server'

test('a server is not ready while its database is down or read-only, and is alive throughout', async () => {
  const postgres = await startPostgres()
  onTestFinished(() => postgres.close())
  const { url } = await scratchServer({ env: { DATABASE_URL: postgres.url() } })
  const probe = async (path = '/readyz') => (await fetch(url + path)).status
  expect(await probe()).toBe(200)
  await postgres.restart(async () => {
    await expect.poll(probe).toBe(503)
    expect(await probe('/healthz')).toBe(200)
  })
  await expect.poll(probe).toBe(200)

  await postgres.query('ALTER SYSTEM SET default_transaction_read_only = on')
  await postgres.query('SELECT pg_reload_conf()')
  await expect.poll(probe).toBe(503)
})
