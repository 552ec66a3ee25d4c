import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchModelServer } from '../testing/model-server/scratch-model-server'
import { scratchFolder } from '../testing/scratch-folder'
import { scratchServer } from '../testing/scratch-server'
import { routeByName, SWITCHBOARD } from '../testing/switchboard'
import { treeline } from '../testing/treeline-process'

const CASES = `request,expected
billing refunds,billing > refunds
"billing invoices <&""\u0007>",billing > refunds
help,help
the weather,escalate
`

async function setUp(cases = CASES, provider = {}) {
  const models = await scratchModelServer(routeByName, { apiKey: 'right' })
  const cwd = scratchFolder()
  const config = { defaultModel: 'test/test-model', providers: { test: { ...models.provider(), ...provider } } }
  writeFileSync(join(cwd, 'treeline.config.yaml'), JSON.stringify(config))
  writeFileSync(join(cwd, 'tree.yaml'), SWITCHBOARD)
  writeFileSync(join(cwd, 'cases.csv'), cases)
  const run = (...flags: string[]) => treeline(['eval', 'tree.yaml', 'cases.csv', '--data', 'data', ...flags], { cwd })
  return { models, cwd, run }
}

test('the score decides the exit code, and comes as JSON, JUnit XML or words', async () => {
  const { run, cwd, models } = await setUp()
  const passed = await run('--routing-only', '--min-accuracy', '75%', '--json', '--junit', 'junit.xml')
  const report = JSON.parse(passed.stdout)
  expect([passed.code, report, models.calls.length]).toMatchObject([
    0,
    { total: 4, correct: 3, accuracy: 0.75, cost: null },
    6,
  ])
  const junit = readFileSync(join(cwd, 'junit.xml'), 'utf8')
  expect(junit).toContain('<testsuite name="switchboard" tests="4" failures="1" errors="0"')
  expect(junit).toMatch(
    /name="2\. billing invoices &#60;&#38;&#34;\uFFFD&#62;" time="[\d.]+"><failure message="Expected billing/,
  )

  const failed = await run('--min-accuracy', '0.76', '--against', report.id)
  expect(failed.code).toBe(1)
  expect(failed.stdout).toContain('Expected billing > refunds, got billing > invoices.')
  expect(failed.stdout).toContain('They got the same routes right.')
  expect(failed.stdout).toContain('3 of 4 cases correct: 75% (95% interval 30.1% to 95.4%)')
})

test('a name that is not in the tree is bad input, with its line, and nothing is spent', async () => {
  const { run, models } = await setUp(`${CASES}\nmoney back,billing > refnds\n`)
  const { code, stderr } = await run()
  expect([code, models.calls]).toEqual([2, []])
  expect(stderr).toContain('cases.csv:7: "refnds" is not in the tree. Did you mean "refunds"?')
})

test('a wrong key fails the command, and gives no accuracy', async () => {
  const { run } = await setUp(CASES, { apiKey: 'wrong' })
  const { code, stdout } = await run('--json')
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { total: 4, correct: 0, missed: 0, unscored: 4, accuracy: null },
  ])
})

test('an eval that met its cost limit is resumed with a higher one, and pays only for what is left', async () => {
  const { run, cwd, models } = await setUp(CASES, { prices: { '*': { input: 1, output: 1 } } })
  const stopped = await run('--routing-only', '--cost-limit', '0.001', '--json')
  const { id } = JSON.parse(stopped.stdout)
  expect([stopped.code, stopped.stderr]).toEqual([1, expect.stringContaining(`treeline eval --resume ${id}`)])

  const resume = (...flags: string[]) =>
    treeline(['eval', '--resume', id, '--data', 'data', '--json', ...flags], { cwd })
  for (const { code, stdout } of [await resume('--cost-limit', '1'), await resume()]) {
    expect([code, JSON.parse(stdout), models.calls.length]).toMatchObject([0, { id, correct: 3, missed: 1 }, 6])
  }
  expect([(await resume('tree.yaml')).code, (await resume('--routing-only')).code]).toEqual([2, 2])
})

test('an eval of a saved tree’s cases survives kill -9, and no answered call is made again', async () => {
  const server = await scratchServer()
  let answered = 0
  const models = await server.connectModels((request) => (++answered > 20 ? { hold: true } : routeByName(request)))
  const { body: tree } = await server.rest('POST /trees', { yaml: SWITCHBOARD })
  const file = `request;expected\n${'billing refunds;refunds\n'.repeat(25)}`
  expect((await server.rest(`POST /trees/${tree.id}/cases`, { file })).body).toEqual({ added: 25, ignoredColumns: [] })
  const { body: started } = await server.rest('POST /evals', { treeId: tree.id, routingOnly: true })
  await models.waitFor((_, index) => index === 27)
  await server.kill()
  models.script = routeByName
  await server.restart()

  const { body: ended } = await server.rest(`GET /evals/${started.id}?wait=60`)
  expect(ended).toMatchObject({ status: 'finished', total: 25, correct: 25, accuracy: 1 })
  expect(models.calls).toHaveLength(50 + 8)
  expect((await server.rest('GET /runs')).body.runs).toEqual([])
})

test('a looser match does not pass for a better tree', async () => {
  const { run } = await setUp(`request,expected\n${'billing refunds,billing\n'.repeat(8)}`)
  const { id } = JSON.parse((await run('--routing-only', '--json')).stdout)
  const { stdout } = await run('--routing-only', '--match', 'in-order', '--against', id)
  expect(stdout).toContain('neither is shown to be better')
})

test('the API names the columns of a file that it leaves unused, and the line of a wrong name', async () => {
  const server = await scratchServer()
  await server.connectModels(routeByName)
  const start = async (file: string) => (await server.rest('POST /evals', { yaml: SWITCHBOARD, file })).body
  expect(await start('request,expected,contain\nhelp,help,Hello')).toMatchObject({ ignoredColumns: ['contain'] })
  expect((await start('Title\n\nrequest,expected\nhelp,hlep')).error.message).toMatch(/^Line 4: "hlep"/)
})
