import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { DESK } from '../testing/desk'
import { scratchFolder } from '../testing/scratch-folder'
import { TestServer } from '../testing/test-server'
import { treeline } from '../testing/treeline-process'

const server = await TestServer.start()
afterAll(() => server.close())

const command = (...args) => treeline([...args, '--data', server.data], { cwd: server.folder })
const named = (name) => DESK.replace('desk', name)

async function imported(yaml, ...flags) {
  writeFileSync(join(server.folder, 'tree.yaml'), yaml)
  const { code, stdout } = await command('import', 'tree.yaml', '--json', ...flags)
  return { code, ...JSON.parse(stdout) }
}

test('a file comes back byte for byte, and each change to it is a revision', async () => {
  const yaml = `\uFEFF${named('Front Desk').replaceAll('\n', '\r\n')}# No line break`
  const { id } = await imported(yaml)
  expect(await imported(yaml)).toMatchObject({ id, revision: 1, changed: false })
  expect(await imported(named('Front Desk'))).toMatchObject({ id, revision: 2, changed: true })
  expect((await command('export', 'front-desk', '--revision', '1')).stdout).toBe(yaml)
  expect(await command('export', 'Frnt Desk')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"Front Desk"'),
  })
})

test('a file with errors is saved, but takes the place of another only when told to', async () => {
  const { id } = await imported(named('kept'))
  const broken = `${named('kept')}modle: big\n`
  expect(await imported(broken)).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining('left as it was') },
  })
  expect(await imported(broken, '--replace', 'kept')).toMatchObject({ code: 0, id, revision: 2 })
  expect(await imported(broken, '--new')).toMatchObject({ code: 0, revision: 1, problems: [{ severity: 'error' }] })
})

test('files with no name stay apart, and are then told apart by id', async () => {
  const [first, second] = [await imported('agents: { a: }\n'), await imported('agents: { b: }\n')]
  const { code, stderr } = await command('export', 'untitled')
  expect([code, stderr]).toEqual([2, expect.stringMatching(`${second.id}.*\n.*${first.id}`)])
  expect((await command('export', first.id)).stdout).toBe('agents: { a: }\n')
})

test('a saved tree is run by its name, but never in place of a file', async () => {
  await imported('name: greeter\nagents: { first: }\n')
  const { id } = await imported('name: greeter\nagents: { second: }\n')
  const run = (tree) => command('run', tree, 'Hello', '--rehearse', '--json')
  expect(JSON.parse((await run('greeter')).stdout)).toMatchObject({ status: 'succeeded', treeId: id, revision: 2 })
  expect(await run('greter')).toMatchObject({ code: 2, stderr: expect.stringContaining('"greeter"') })
  expect(await run('./greeter')).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot read ./greeter') })

  writeFileSync(join(server.folder, 'greeter'), 'agents: { third: }\n')
  expect(JSON.parse((await run('greeter')).stdout).output).toContain('third')
})

test('a saved tree with errors is not run, and its problem is named', async () => {
  await imported('name: misspelt\nagents: { a: { modle: big } }\n')
  expect(await command('run', 'misspelt', 'Hello', '--rehearse')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"modle"'),
  })
})

test('saved trees are listed, the last saved first and the archived ones apart', async () => {
  const shelved = await imported(named('shelved'))
  await server.api.trees.archive.mutate({ id: shelved.id })
  const sound = await imported(named('Sound Desk'))
  const broken = await imported('name: broken\nagents: { a: { modle: big } }\n')

  const [listed, archived] = await Promise.all([command('trees'), command('trees', '--archived', '--json')])
  expect(listed.stdout.split('\n', 3).map((line) => line.split(/ {2,}/))).toEqual([
    ['TREE', 'REVISION', 'SAVED', 'NODES', 'ERRORS', 'NAME'],
    [broken.id, '1', expect.any(String), '1', '1', 'broken'],
    [sound.id, '1', expect.any(String), '2', '0', 'Sound Desk'],
  ])
  expect(listed.stdout).not.toContain('shelved')
  expect(listed.stderr).toBe('Give --archived to see 1 archived tree.\n')
  expect(JSON.parse(archived.stdout)).toMatchObject({ trees: [{ id: shelved.id, name: 'shelved' }] })
})

test('with no saved trees, the list says how to save one', async () => {
  expect(await treeline(['trees', '--data', 'data'], { cwd: scratchFolder() })).toEqual({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('treeline import'),
  })
})
