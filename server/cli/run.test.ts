import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { DESK, deskScript } from '../testing/desk'
import { scratchModelServer } from '../testing/model-server/scratch-model-server'
import { scratchApi } from '../testing/scratch-api'
import { scratchFolder } from '../testing/scratch-folder'
import { scratchServer } from '../testing/scratch-server'
import { HOLD } from '../testing/stage/lines'
import { TreelineProcess, treeline } from '../testing/treeline-process'

async function setUp({ withServer = false, yaml = DESK, provider = {} } = {}) {
  const models = await scratchModelServer(deskScript, { apiKey: 'right' })
  const config = { defaultModel: 'test/test-model', providers: { test: { ...models.provider(), ...provider } } }
  const server = withServer ? await scratchServer({ config }) : undefined
  const cwd = server?.folder ?? scratchFolder()
  writeFileSync(join(cwd, 'treeline.config.yaml'), JSON.stringify(config))
  writeFileSync(join(cwd, 'tree.yaml'), yaml)

  const argsOf = (args) => ['run', 'tree.yaml', '--data', 'data', ...args]
  function start(...args) {
    const command = new TreelineProcess(argsOf(args), { cwd })
    onTestFinished(() => command.signal('SIGKILL'))
    return command
  }
  const run = (args, options = {}) => treeline(argsOf(args), { cwd, ...options })
  return { models, server, cwd, start, run, clerk: () => models.waitFor((_, index) => index === 1) }
}

test('a run that is queued says so, and is listed so', async () => {
  const models = await scratchModelServer(() => HOLD)
  const config = { defaultModel: 'test/test-model', providers: { test: models.provider() } }
  const server = await scratchServer({ config, flags: ['--max-runs', '1'] })
  const cwd = server.folder
  await server.api.runs.start.mutate({ yaml: DESK, request: 'The first' })
  writeFileSync(join(cwd, 'tree.yaml'), DESK)
  const command = new TreelineProcess(['run', 'tree.yaml', 'The second', '--data', 'data'], { cwd })
  onTestFinished(() => command.signal('SIGKILL'))
  await command.printed('stderr', /The run is queued: it waits for others to finish/)
  expect((await treeline(['runs', '--data', 'data'], { cwd })).stdout).toMatch(/queued.*second\n.*running.*first/)
})

describe.each([
  ['alone', false],
  ['through the server that holds the folder', true],
])('%s', (_name, withServer) => {
  test('only the answer goes to standard output, and progress to standard error', async () => {
    const { run, server } = await setUp({ withServer })
    const { code, stdout, stderr } = await run(['File \u001b[2J it'])
    expect([code, stdout]).toEqual([0, 'Filed: File \u001b[2J it\n'])
    expect(stderr).toMatch(/\n {2}clerk briefed: File.*The run succeeded \(3 model calls, .* cost unknown\)/s)
    expect(stderr).toContain('only its other limits held')
    expect(stderr).not.toContain('\u001b')
    if (server) expect(stderr).toContain(`${server.url}/runs/${(await server.rest('GET /runs')).body.runs[0].id}`)
  })

  test('a question ends it with code 3, and stays in the inbox', async () => {
    const { run, cwd, server: live } = await setUp({ withServer })
    const { code, stdout, stderr } = await run(['Ask first', '--json'])
    expect([code, stderr]).toEqual([
      3,
      expect.stringMatching(/lead has a question.*Which drawer\?.*treeline decide \S+ answer/s),
    ])

    const { id, status, escalations } = JSON.parse(stdout)
    expect(status).toBe('waiting')
    const flags = ['--data', join(cwd, 'data'), '--config', join(cwd, 'treeline.config.yaml')]
    const server = live ?? (await scratchServer({ flags }))
    await server.rest(`POST /escalations/${escalations[0].id}/decision`, { decision: 'answer', text: 'Top' })
    expect((await server.settled(id)).status).toBe('succeeded')
  })

  test.each(['SIGINT', 'SIGTERM'])('%s cancels the run and its model call', async (signal) => {
    const { start, clerk } = await setUp({ withServer })
    const command = start('Hold on', '--json')
    const call = await clerk()
    expect(await command.signal(signal)).toBe(1)
    expect([JSON.parse(command.stdout).status, await call.ended]).toEqual(['cancelled', 'aborted'])
  })

  test('a model that is not connected is bad input', async () => {
    const { run } = await setUp({ withServer, yaml: `model: nowhere/big\n${DESK}` })
    const { code, stdout } = await run(['File it', '--json'])
    expect([code, JSON.parse(stdout).error]).toEqual([
      2,
      { code: 'not-found', message: expect.stringMatching('nowhere') },
    ])
  })
})

test('the request can come from standard input, with files attached', async () => {
  const { run, cwd, models } = await setUp({ yaml: 'agents: { solo: }' })
  writeFileSync(join(cwd, 'note.md'), 'Blue folder')
  writeFileSync(join(cwd, 'scan.PNG'), Buffer.from([0x89, 0x50, 0x4e, 0x47]))
  const { code } = await run(['-', '--attach', 'note.md', '--attach', 'scan.PNG'], { stdin: 'File these' })
  expect(code).toBe(0)
  expect(models.calls[0].messages[0]).toMatchObject({
    text: expect.stringMatching(/Blue folder.*File these/s),
    files: ['image/png'],
  })
})

test.each(['- milk\n- eggs', '-5 °C', '-Very odd', '--- cut here'])('%j is a request, not a flag', async (request) => {
  const { run } = await setUp()
  expect(await run([request, '--no-input'])).toMatchObject({ code: 0, stdout: `Filed: ${request}\n` })
})

test('with no model it names the setting, and a rehearsal needs none', async () => {
  const { run, cwd } = await setUp()
  writeFileSync(join(cwd, 'treeline.config.yaml'), '')
  expect(await run(['File it'])).toMatchObject({ code: 2, stderr: expect.stringContaining('defaultModel') })
  const { code, stdout } = await run(['File it', '--rehearse', '--json'])
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: 'succeeded', rehearsal: true }])
})

test('bad YAML is named by its line, and nothing runs', async () => {
  const { run, models } = await setUp({ yaml: DESK.replace('[clerk]', '[clerk') })
  const { code, stdout, stderr } = await run(['File it', '--json'])
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^tree\.yaml:[45]:\d+: error: /)])
  expect(JSON.parse(stdout).error).toMatchObject({ code: 'bad-input', problems: [{ severity: 'error' }] })
  expect(models.calls).toEqual([])
})

test('a wrong key is named, and the run waits', async () => {
  const { run } = await setUp({ provider: { apiKey: 'mistyped-key' } })
  const { code, stderr } = await run(['File it'])
  expect([code, stderr]).toEqual([3, expect.stringMatching(/test refuses the calls\n.*\n.*key/)])
  expect(stderr).not.toContain('mistyped-key')
})

test('a provider that is away is named, and the run waits', async () => {
  const { run, models } = await setUp({ yaml: 'agents: { solo: { retries: 0 } }' })
  const { host } = new URL(models.baseUrl())
  await models.close()
  expect(await run(['File it'])).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(`test is not answering\n.*\n.*${host}`),
  })
})

test('a Ctrl-C that arrives twice, as under npx, still cancels the run', async () => {
  const { start, clerk } = await setUp()
  const command = start('Hold on')
  await clerk()
  command.signal('SIGINT')
  await command.printed('stderr', /Cancelling/)
  await command.signal('SIGINT')
  expect(command.stderr).toContain('The run was cancelled')
})

test('two commands on one folder take turns, and a server is told to wait', async () => {
  const { start, clerk, cwd } = await setUp()
  const first = start('Hold on')
  const call = await clerk()
  const second = start('File it')
  await second.printed('stderr', /Waiting for another Treeline command/)
  const refused = await treeline(['serve', '--data', 'data', '--port', '0'], { cwd })
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('Another Treeline command is using') })

  call.release()
  expect([await first.exited, await second.exited]).toEqual([0, 0])
})

test('when its server dies it says that the run is kept, and the next command runs alone', async () => {
  const { start, run, clerk, server } = await setUp({ withServer: true })
  const command = start('Hold on')
  await clerk()
  await command.printed('stderr', /clerk briefed/)
  await server.kill()
  expect(await command.exited).toBe(1)
  expect(command.stderr).toMatch(/Run \w+ is kept.*\nCannot reach the server at /)
  expect(await run(['File it'])).toMatchObject({ code: 0, stdout: 'Filed: File it\n' })
})

test('--url needs the token of that server', async () => {
  const { run, server } = await setUp({ withServer: true })
  const withToken = (token) =>
    run(['File it', '--url', server.url, '--data', 'other'], { env: { TREELINE_TOKEN: token } })
  expect(await withToken('')).toMatchObject({ code: 2, stderr: expect.stringContaining('Set TREELINE_TOKEN') })
  expect(await withToken('wrong')).toMatchObject({ code: 2, stderr: expect.stringContaining('refused the token') })
  expect(await withToken(`“${server.token}”`)).toMatchObject({ code: 2, stderr: expect.stringContaining('stray') })
  expect(await withToken(server.token)).toMatchObject({ code: 0, stdout: 'Filed: File it\n' })
})

test.each([
  [502, '<h1>Bad Gateway</h1>', 'Check the address'],
  [200, '{}', 'Check the address'],
  [403, '{"error": {"code": "forbidden", "message": "Use --allow-host."}}', 'Use --allow-host.'],
])('an HTTP %i from --url that no procedure gave is named', async (status, body, advice) => {
  const { url } = await scratchApi((response) => response.writeHead(status).end(body))
  const { code, stderr } = await treeline(['runs', '--url', `${url}/?token=any`, '--data', 'data'], {
    cwd: scratchFolder(),
  })
  expect([code, stderr]).toEqual([1, expect.stringContaining(`${url} answered HTTP ${status}`)])
  expect(stderr).toContain(advice)
})

test('a failure has the same code as in the API', async () => {
  const { code, stdout } = await treeline(['trace', 'nothing', '--json', '--data', 'data'], { cwd: scratchFolder() })
  expect([code, JSON.parse(stdout).error.code]).toEqual([2, 'not-found'])
})
