/** Every example in the README and the docs is run, or loaded by the code that would load it. Every link is followed. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { describe, expect, onTestFinished, test } from 'vitest'
import { parse } from 'yaml'
import { readConfig } from '../adapters/connections/config-file'
import { readChart } from '../core/chart'
import { readTree } from '../core/tree/read-tree'
import { isFreeKey } from '../core/tree/spelling'
import { followPage, RUNNABLE } from '../testing/docs/follow-page'
import { readExamples } from '../testing/docs/read-examples'
import { readAnchors, readLinks } from '../testing/docs/read-links'
import { scratchFolder } from '../testing/scratch-folder'
import { treeline } from '../testing/treeline-process'

const DOCS = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))
// Its commands need Temporal, and are run by the cluster's tests.
const PAGES = ['README.md', ...DOCS].filter((page) => page !== 'docs/cluster.md')

const LOADERS = {
  text: (code) => expect(code, 'Commands go in sh or console.').not.toMatch(/^(\$|treeline|curl|npm) /m),
  json: (code) => JSON.parse(code),
  chart: (code) => expect(readChart(code)).not.toHaveProperty('problem'),
  markdown: (code) => Promise.all(readExamples(code).map(load)),
  async yaml(code) {
    const keys = Object.keys(parse(code) ?? {}).filter((key) => !isFreeKey(key))
    if (keys.length === 0) return expect(readTree(`${code}agents: { solo: }`).problems).toEqual([])
    if (keys.includes('agents') || keys.includes('supervisors')) return expect(readTree(code).problems).toEqual([])
    const file = join(scratchFolder(), 'treeline.config.yaml')
    writeFileSync(file, code)
    await readConfig(file, Object.fromEntries(Array.from(code.matchAll(/\$\{(\w+)/g), ([, name]) => [name, 'made-up'])))
  },
  async sql(code) {
    const postgres = new PGlite()
    onTestFinished(() => postgres.close())
    await postgres.exec(code)
  },
}

function load({ language, code }) {
  expect(Object.keys(LOADERS), 'Give it a title=FILE, and a command that reads that file.').toContain(language)
  return LOADERS[language](code)
}

describe.each(
  PAGES.map((page) => [page, readExamples(readFileSync(page, 'utf8'))]).filter(([, all]) => all.length > 0),
)('%s', (_page, examples) => {
  const commands = examples.filter(({ language }) => RUNNABLE.includes(language))
  // A file that a command reads is tried by that command, and may be wrong on purpose.
  const isRead = ({ title }) => title && commands.some(({ code }) => code.includes(title))
  const others = examples.filter((example) => !commands.includes(example) && !isRead(example))
  for (const example of others) test(`the ${example.language} at line ${example.line} loads`, () => load(example))
  if (commands.length > 0) test('its commands work', () => followPage(examples))
})

test.each([
  ['a command that fails', '```sh\ntreeline validate gone.yaml\ntrue\n```'],
  ['a call that is refused', '```sh\ncurl -s http://127.0.0.1:4200/api/v1/runs | cat\n```'],
  ['output that differs', '```console\n$ echo 1 node\n… nodes\n```'],
])('%s is caught', async (_name, page) => {
  await expect(followPage(readExamples(page))).rejects.toThrow(/to be \+0|to match/)
})

test('the docs have a section for every command', async () => {
  const { stdout } = await treeline(['--help'], { cwd: scratchFolder() })
  const commands = Array.from(stdout.matchAll(/^ {2}(?!help)([a-z]+) {2}/gm), ([, name]) => name)
  const headings = readFileSync('docs/commands.md', 'utf8')
    .match(/^## .*/gm)
    .join(' ')
    .split(/\W+/)
  expect(commands).toContain('serve')
  expect(headings).toEqual(expect.arrayContaining(commands))
})

function brokenLinks(page, markdown = readFileSync(page, 'utf8')) {
  return readLinks(markdown).filter((link) => {
    const [path, anchor] = link.split('#')
    const target = path ? join(dirname(page), path) : page
    return !existsSync(target) || (anchor && !readAnchors(readFileSync(target, 'utf8')).includes(anchor))
  })
}

test.each(['README.md', ...DOCS])('the links of %s lead somewhere', (page) => {
  expect(brokenLinks(page)).toEqual([])
})

test('a link to a missing page or heading is caught', () => {
  const links = '[a](gone.md) [b](#gone) [c](#limits)\n\n| [d](docs/api.md#gone) |\n| - |'
  expect(brokenLinks('README.md', links)).toEqual(['gone.md', '#gone', 'docs/api.md#gone'])
})

test('the README leads to every page', () => {
  expect(readLinks(readFileSync('README.md', 'utf8'))).toEqual(expect.arrayContaining(DOCS))
})
