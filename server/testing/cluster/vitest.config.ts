import { defineConfig } from 'vitest/config'
import base from '../../../vitest.config.js'

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['server/testing/cluster/*.test.ts'],
    exclude: [],
    reporters: 'verbose',
    // Each test has six processes of its own, which is all that two cores can carry.
    fileParallelism: false,
    testTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
})
