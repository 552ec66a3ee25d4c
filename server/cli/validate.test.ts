import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MAX_FILE_BYTES } from '../core/tree/stated-limits'
import { DESK } from '../testing/desk'
import { scratchFolder } from '../testing/scratch-folder'
import { treeline } from '../testing/treeline-process'

const MISSPELT = DESK.replace('description', 'descripton')

function validate(contents, ...flags) {
  const cwd = scratchFolder()
  writeFileSync(join(cwd, 'tree.yaml'), contents)
  return treeline(['validate', 'tree.yaml', ...flags], { cwd })
}

test('a sound tree passes, with no data folder', async () => {
  const cwd = scratchFolder()
  expect(await treeline(['validate', '-'], { cwd, stdin: DESK })).toEqual({
    code: 0,
    stdout:
      '- is a valid tree: 2 nodes, with lead at the root. Its models and tools are looked up only when it runs.\n',
    stderr: '',
  })
  expect(readdirSync(cwd)).toEqual([])
})

test('a problem is given with its file, line and fix', async () => {
  const { code, stdout } = await validate(MISSPELT)
  expect(code).toBe(2)
  expect(stdout).toMatch(/^tree\.yaml:7:5: error: .*descripton.*description.*\n$/)
})

test('--json gives the problems and the tree', async () => {
  const [bad, clean, asSaved] = await Promise.all([
    validate(MISSPELT, '--json'),
    validate(DESK, '--json'),
    validate(`\uFEFF${DESK.replaceAll('\n', '\r\n')}`, '--json'),
  ])
  expect([bad.code, clean.code]).toEqual([2, 0])
  expect(JSON.parse(bad.stdout)).toMatchObject({ problems: [{ severity: 'error', line: 7 }], tree: null })
  expect(JSON.parse(clean.stdout)).toMatchObject({ problems: [], tree: { name: 'desk', root: 'lead' } })
  expect(asSaved).toEqual(clean)
})

test('every file is checked, and any bad one fails the command', async () => {
  const cwd = scratchFolder()
  for (const [name, yaml] of Object.entries({ bad: MISSPELT, good: DESK, other: DESK })) {
    writeFileSync(join(cwd, `${name}.yaml`), yaml)
  }
  const check = (...args) => treeline(['validate', ...args], { cwd })
  const [sound, mixed, missing] = await Promise.all([
    check('good.yaml', 'other.yaml'),
    check('bad.yaml', 'good.yaml'),
    check('gone.yaml', 'good.yaml', '--json'),
  ])
  expect([sound.code, mixed.code, missing.code]).toEqual([0, 2, 2])
  expect(sound.stdout).toMatch(/^good\.yaml is a valid.*\nother\.yaml is a valid.*\n$/)
  expect(mixed.stdout).toMatch(/^bad\.yaml:7:5: error.*\ngood\.yaml is a valid.*\n$/)
  expect(
    missing.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { file: 'gone.yaml', error: { message: expect.stringContaining('gone.yaml') } },
    { file: 'good.yaml', problems: [], tree: { name: 'desk' } },
  ])
})

test.each([
  ['in UTF-16', Buffer.from(`\uFEFF${DESK}`, 'utf16le'), 'tree.yaml is not UTF-8 text. Save it as UTF-8.'],
  ['too large', Buffer.alloc(MAX_FILE_BYTES + 1, '#'), 'tree.yaml is over the limit of 5 MB.'],
])('a file that is %s is refused with the cause', async (_name, contents, message) => {
  expect(await validate(contents)).toEqual({ code: 2, stdout: '', stderr: `${message}\n` })
})

test('a folder is called one', async () => {
  expect((await treeline(['validate', '.'], { cwd: scratchFolder() })).stderr).toBe('Cannot read .: it is a folder.\n')
})

test('a missing file is named, in JSON too', async () => {
  const { code, stdout, stderr } = await treeline(['validate', 'gone.yaml', '--json'], { cwd: scratchFolder() })
  const message = 'Cannot read gone.yaml: no such file or directory.'
  expect([code, stderr, JSON.parse(stdout)]).toEqual([
    2,
    `${message}\n`,
    { file: 'gone.yaml', error: { code: 'bad-input', message } },
  ])
})
