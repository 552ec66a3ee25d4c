import { startPostgres } from './postgres-server'

/** Starts the server on which `scratchStore` then keeps every test's data. */
export async function setup(): Promise<() => Promise<void>> {
  const postgres = await startPostgres()
  // This locale sorts text unlike SQLite, as most servers' do.
  await postgres.query("CREATE DATABASE tests TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'")
  process.env.TREELINE_TEST_POSTGRES = postgres.url().replace(/postgres$/, 'tests')
  return postgres.close
}
