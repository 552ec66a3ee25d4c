import './build.js'
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { root, runProgram, runTool } from './run-program.js'
import { announce, TO_STDERR } from './steps.js'

// Installs the package outside the checkout, as a user would, and points some of the tests at it.
// With --git it is installed from the last commit, which npm then has to build.

/** Between them they use every file that the bundle loads: examples, samples, child programs and migrations. */
const TESTS = [
  'server/testing/templates/templates.test.ts',
  'server/cli/decide.test.ts',
  'server/api/http/openapi.test.ts',
]
const PAGE_TESTS = ['e2e/journey.spec.ts']

const scratch = mkdtempSync(join(tmpdir(), 'treeline-package-'))
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }))
const prefix = join(scratch, 'prefix')

/** @param {string[]} args */
function npm(...args) {
  return runProgram('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], { cwd: scratch, stdio: TO_STDERR })
}

async function source() {
  if (process.argv.includes('--git')) return `git+${pathToFileURL(root)}`
  await npm('pack', root)
  return join(scratch, readdirSync(scratch)[0] ?? '')
}

/** Each installed file, and when it last changed. */
function inventory() {
  const files = readdirSync(prefix, { recursive: true, encoding: 'utf8' })
  return new Map(files.map((file) => [file, statSync(join(prefix, file))]))
}

announce('Installing the package')
await npm('install', '--global', '--install-links', '--prefix', prefix, await source())
const installed = inventory()
const ofTemporal = [...installed.keys()].filter((file) => /@temporalio|core-bridge/.test(file))
if (ofTemporal.length > 0) {
  console.error(`Someone with one machine would download Temporal:\n${ofTemporal.slice(0, 20).join('\n')}`)
  process.exit(1)
}
const megabytes = [...installed.values()].reduce((bytes, { size }) => bytes + size, 0) / 2 ** 20
announce(`Trying it on Node ${process.versions.node}: ${installed.size} files and folders, ${Math.round(megabytes)} MB`)

const notices = readFileSync(join(prefix, 'lib/node_modules/treeline/THIRD-PARTY-NOTICES.txt'), 'utf8')
// One each from the server's bundle, the pages' scripts, their styles, and the files that serve them.
for (const name of ['commander', 'recharts', '@fontsource-variable/inter', 'next']) {
  if (!notices.includes(`\n${name} `)) throw new Error(`The package's notices leave out ${name}.`)
}

const env = { NODE_ENV: 'test', TREELINE_UNDER_TEST: join(prefix, 'bin', 'treeline') }
await runTool('vitest/vitest.mjs', ['run', ...TESTS], { env })
await runTool('@playwright/test/cli.js', ['test', ...PAGE_TESTS], { env })

const written = [...inventory()].filter(([file, { mtimeMs }]) => installed.get(file)?.mtimeMs !== mtimeMs)
if (written.length > 0) {
  console.error(`Treeline wrote in its own package:\n${written.map(([file]) => file).join('\n')}`)
  process.exit(1)
}
