import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './run-program.js'

// The package holds other people's code, and their licences ask that their notices go with it.

const NOTICES = 'THIRD-PARTY-NOTICES.txt'

const PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/@]+(?=\/)/
/** Next has copies of other packages inside it. */
const WITHIN_NEXT = /^node_modules\/next\/dist\/compiled\/(?:@[^/]+\/)?[^/]+(?=\/)/
const LICENCE_FILE = /^(licen[sc]e|copying|notice|third.?party)/i
const RULE = '-'.repeat(80)

/** For a build that is done. */
export async function writeNotices() {
  const files = [...serverFiles(), ...(await browserFiles()), ...filesIn('.next/standalone')]
  writeFileSync(join(root, NOTICES), noticesFor(files, root))
}

/**
 * One entry for each distinct licence text, under all the packages that have it.
 * @param {string[]} files From `base`.
 * @param {string} base
 */
export function noticesFor(files, base) {
  /** @type {Map<string, string[]>} */
  const byText = new Map()
  for (const folder of [...new Set(files.flatMap(packagesOf))].sort()) {
    const read = (/** @type {string} */ file) => readFileSync(join(base, folder, file), 'utf8').trim()
    if (!existsSync(join(base, folder, 'package.json'))) continue
    const { version = '(inside next)', license, author } = JSON.parse(read('package.json'))
    const texts = readdirSync(join(base, folder), { withFileTypes: true })
      .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
      .map(({ name }) => read(name))
    const declared = `Licence: ${license ?? 'not stated'}. Author: ${author?.name ?? author ?? 'not stated'}.`
    const text = texts.join('\n\n') || `${declared} The package has no licence file.`
    const name = folder.replace(/.*(node_modules|compiled)\//, '')
    byText.set(text, [...(byText.get(text) ?? []), `${name} ${version}`])
  }
  const entries = [...byText].map(([text, names]) => `${RULE}\n${[...new Set(names)].join('\n')}\n\n${text}\n`)
  return ['Treeline includes code from these packages, each under its own licence.\n', ...entries].join('\n')
}

/** @param {string} file */
function packagesOf(file) {
  return [PACKAGE, WITHIN_NEXT].flatMap((pattern) => pattern.exec(file)?.[0] ?? [])
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
}

/** @returns {string[]} */
function serverFiles() {
  return filesIn('dist')
    .filter((file) => file.endsWith('.map'))
    .flatMap((map) => JSON.parse(readFileSync(join(root, 'dist', map), 'utf8')).sources)
    .map((source) => join('dist', source))
}

/** Next keeps no list of what it has bundled, so the pages' imports are followed again. */
async function browserFiles() {
  const { build } = await import('esbuild')
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['app/**/*.tsx'],
    outdir: 'unwritten',
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    format: 'esm',
    conditions: ['style'],
    external: ['next', 'node:*', '*.woff2'],
    logLevel: 'error',
  })
  return Object.keys(metafile.inputs)
}
