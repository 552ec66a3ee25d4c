import '../bin/check-node.js'
import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { schemaFor } from './prisma-schema.js'
import { root, runProgram, runTool } from './run-program.js'
import { buildIfStale, isInstalled } from './staleness.js'

// This runs before anything is installed, so it imports only Node's own modules up front. It writes to standard
// error alone, which leaves standard output to the command that follows.

/** @type {import('node:child_process').StdioOptions} */
export const TO_STDERR = ['ignore', 2, 2]

/**
 * For Prisma and Next, whose reports of progress would bury the sign-in link. Warnings and errors still show.
 * @type {import('node:child_process').StdioOptions}
 */
const PROBLEMS_ONLY = ['ignore', 'ignore', 2]

/** @satisfies {import('esbuild').BuildOptions} */
export const BUNDLE = {
  absWorkingDir: root,
  entryPoints: {
    main: 'server/cli/main.ts',
    'sqlite-reader': 'server/adapters/tools/sql/sqlite-reader.ts',
    sandbox: 'server/adapters/tools/samples/sandbox.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  sourcemap: true,
  logLevel: 'warning',
  // These load native code. The first two are the package's only dependencies, and only a cluster installs Temporal's.
  external: ['libsql', '@photostructure/sqlite', '@temporalio/*'],
  // The CommonJS packages in the bundle call `require` for Node's modules.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
}

/** A worker bundles this again, for Temporal's sandbox, where Node's modules are not. */
const WORKFLOWS = { ...BUNDLE, entryPoints: ['server/adapters/temporal/workflows.ts'], banner: {}, sourcemap: false }

const LIGHT_STREAMS = 'server/adapters/models/light-streams.ts'

/**
 * Bundled ahead of the rest, so that only they get the light streams, and tests run the code that ships. The source
 * imports them as `#ai-sdk/*`.
 * @satisfies {import('esbuild').BuildOptions}
 */
const PROVIDER_PACKAGES = {
  ...BUNDLE,
  entryPoints: ['anthropic', 'google', 'openai', 'openai-compatible'].map((out) => ({ in: `@ai-sdk/${out}`, out })),
  outdir: '.providers',
  inject: [LIGHT_STREAMS],
  external: ['zod', 'web-streams-polyfill'],
  banner: {},
}

/** @param {string} doing */
export function announce(doing) {
  console.error(`› ${doing}…`)
}

/** @param {string} cwd The folder of a package. */
export async function install(cwd) {
  rmSync(join(cwd, 'node_modules', '.package-lock.json'), { force: true })
  // Treeline's packages need no install script, and Prisma's would try to download an engine.
  const flags = ['--include=dev', '--include=optional', '--global=false', '--ignore-scripts', '--no-audit', '--no-fund']
  await runProgram('npm', ['ci', ...flags, '--loglevel=error'], { cwd, stdio: TO_STDERR })
}

/** What it takes to check, test or bundle the source: the packages, Prisma's client and the providers' bundle. */
export async function prepareSource() {
  if (!isInstalled(root)) {
    announce('Installing packages, which takes a minute or so')
    await install(root)
  }

  const paths = {
    inputs: ['package-lock.json', 'prisma/schema.prisma', 'scripts/prisma-schema.js'],
    output: 'server/adapters/store/generated',
  }
  await buildIfStale(root, paths, async () => {
    announce('Generating the database clients')
    rmSync(join(root, paths.output), { recursive: true, force: true })
    await generateClient('prisma/schema.prisma')
    const schema = join(root, paths.output, 'postgresql.prisma')
    writeFileSync(schema, schemaFor('postgresql').replace(/(output += )".*"/, '$1"postgresql"'))
    await generateClient(schema)
  })

  const inputs = ['package-lock.json', 'scripts/steps.js', LIGHT_STREAMS]
  await buildIfStale(root, { inputs, output: PROVIDER_PACKAGES.outdir }, () => bundleAfresh(PROVIDER_PACKAGES))
}

/** @param {(import('esbuild').BuildOptions & { outdir: string })[]} bundles */
async function bundleAfresh(...bundles) {
  const { build } = await import('esbuild')
  for (const { outdir } of bundles) rmSync(join(root, outdir), { recursive: true, force: true })
  // esbuild has printed the errors.
  await Promise.all(bundles.map((bundle) => build(bundle))).catch(() => process.exit(1))
}

/** @param {string} schema */
function generateClient(schema) {
  // Generating never runs the schema engine, but Prisma downloads one unless it is told of a file.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' }
  return runTool('prisma/build/index.js', ['generate', '--no-hints', '--schema', schema], { env, stdio: PROBLEMS_ONLY })
}

export async function prepareServer() {
  await prepareSource()
  const inputs = [
    'package.json',
    'package-lock.json',
    'tsconfig.json',
    'scripts/steps.js',
    'scripts/reply-schemas.js',
    'server',
  ]
  await buildIfStale(root, { inputs, output: 'dist' }, async () => {
    announce('Building the server')
    await bundleAfresh(BUNDLE, WORKFLOWS)
    const { replySchemas } = await import('./reply-schemas.js')
    writeFileSync(join(root, 'dist', 'replies.json'), JSON.stringify(replySchemas(root)))
  })
}

export async function prepareAll() {
  await prepareServer()
  const settings = ['package-lock.json', 'tsconfig.json', 'next.config.js', 'postcss.config.json']
  const inputs = [...settings, 'app', 'components', 'public', 'server/core']
  await buildIfStale(root, { inputs, output: '.next' }, async () => {
    announce('Building the web app, which takes half a minute or so')
    const env = { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' }
    await runTool('next/dist/bin/next', ['build'], { env, stdio: PROBLEMS_ONLY })
    // Next leaves these out, for a CDN to serve.
    for (const folder of ['.next/static', 'public'].filter((each) => existsSync(join(root, each)))) {
      cpSync(join(root, folder), join(root, '.next', 'standalone', folder), { recursive: true })
    }
  })
}
