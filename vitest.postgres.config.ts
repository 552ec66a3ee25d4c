import { defineConfig } from 'vitest/config'
import base from './vitest.config.js'

/** The tests that need PostgreSQL: their own, and the store's again. TREELINE_TESTS names others to run on it. */
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: process.env.TREELINE_TESTS?.split(' ') ?? [
      'server/**/*.cluster.test.ts',
      'server/adapters/store/{find-runs,open-store,sql-*,tallies}.test.ts',
      'server/adapters/accounts/*.test.ts',
      'server/adapters/tools/sql/sql-source.test.ts',
      'server/cli/{backups,upgrades}.test.ts',
      'server/engine/{retention,evals/evals}.test.ts',
    ],
    exclude: [],
    globalSetup: ['server/testing/build-first.ts', 'server/testing/postgres-first.ts'],
  },
})
