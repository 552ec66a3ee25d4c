import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    include: ['{server,components,scripts,bench}/**/*.test.ts'],
    exclude: ['**/*.cluster.test.ts', 'server/testing/cluster', '**/node_modules/**'],
    // Built already, so Node can load it as it is.
    server: { deps: { external: [/\/\.providers\//] } },
    globalSetup: 'server/testing/build-first.ts',
    // The default leaves a core free, which on two cores means one file at a time.
    maxWorkers: '100%',
    // Generous, so that a busy machine fails no test; speed is the benchmark's business.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 50_000 } },
  },
})
