import { once } from 'node:events'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { DESK, deskScript } from '../testing/desk'
import { scratchFolder } from '../testing/scratch-folder'
import { scratchServer } from '../testing/scratch-server'
import { TreelineProcess, treeline } from '../testing/treeline-process'

const serve = (cwd, ...flags) => treeline(['serve', '--data', 'data', '--port', '0', ...flags], { cwd })

async function serverWithHeldRun() {
  const server = await scratchServer()
  const models = await server.connectModels(deskScript)
  const { id } = (await server.rest('POST /runs', { yaml: DESK, request: 'Hold on' })).body
  return { server, models, id, call: await models.waitFor((_, index) => index === 1) }
}

test('it prints a link that signs in, and keeps its data to its user', async () => {
  const cwd = scratchFolder()
  const command = new TreelineProcess(['serve', '--port', '0'], { cwd })
  onTestFinished(() => command.signal('SIGKILL'))
  const data = await command.printed('stdout', /(?<=Its data is in ).*(?=\n)/)
  const link = await command.printed('stdout', /http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}/)

  expect((await fetch(link, { redirect: 'manual' })).status).toBe(302)
  expect(data.startsWith(cwd)).toBe(true)
  expect([statSync(data).mode & 0o777, statSync(join(data, 'token')).mode & 0o777]).toEqual([0o700, 0o600])
  expect(command.stderr).toBe('')
})

test('its token lasts from one start to the next', async () => {
  const server = await scratchServer()
  const { token } = server
  await server.restart()
  expect(server.token).toBe(token)
})

test('TREELINE_TOKEN sets the token', async () => {
  const server = await scratchServer({ env: { TREELINE_TOKEN: 'a+b/c=&d\n' } })
  expect(server.token).toBe('a+b/c=&d')
  expect((await server.rest('GET /trees')).status).toBe(200)
  expect((await fetch(server.signInUrl, { redirect: 'manual' })).status).toBe(302)
})

test.each([
  ['SIGINT', 0],
  ['SIGTERM', 0],
  ['SIGKILL', null],
])('%s stops it with a stream open, and the next start finishes its runs', async (signal, code) => {
  const { server, models, id } = await serverWithHeldRun()
  await server.fetch(`GET /runs/${id}/events`, { headers: { accept: 'text/event-stream' } })
  expect(await server.process.signal(signal)).toBe(code)
  expect(server.process.stderr).toBe('')

  await server.restart()
  const again = await models.waitFor((_, index) => index === 2)
  again.release()
  expect(await server.settled(id)).toMatchObject({ status: 'succeeded', output: 'Filed: Hold on', restarts: 0 })
  expect(models.calls.map(({ status }) => status)).toEqual(['answered', 'aborted', 'answered', 'answered'])
})

test('a second server on the same folder points to the first, which goes on', async () => {
  const { server, id, call } = await serverWithHeldRun()
  const address = readFileSync(join(server.data, 'server.json'), 'utf8')
  const { code, stderr } = await serve(server.folder)
  expect(code).toBe(1)
  expect(stderr).toContain(`already serving the data folder ${server.data} at ${server.url}`)
  expect(readFileSync(join(server.data, 'server.json'), 'utf8')).toBe(address)

  call.release()
  expect((await server.settled(id)).status).toBe('succeeded')
})

test('a busy port is named, and no run is resumed by the server that could not start', async () => {
  const { server, models, id } = await serverWithHeldRun()
  const events = await server.rest(`GET /runs/${id}/events`)
  await server.kill()
  const other = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => other.close())
  await once(other, 'listening')

  const { port } = other.address()
  const { code, stdout, stderr } = await serve(server.folder, '--port', String(port), '--json')
  expect([code, JSON.parse(stdout).error.code]).toEqual([1, 'unavailable'])
  expect(stderr).toContain(`Port ${port} on 127.0.0.1 is already in use.`)
  expect(models.calls).toHaveLength(2)

  await server.restart()
  const resumed = (await server.rest(`GET /runs/${id}/events`)).body.events
  expect(resumed.slice(0, events.body.events.length)).toEqual(events.body.events)
  expect(resumed.filter(({ type }) => type === 'run.resumed')).toHaveLength(1)
})

test('a config file that is wrong or missing is named', async () => {
  const cwd = scratchFolder()
  writeFileSync(join(cwd, 'treeline.config.yaml'), 'providers:\n  local: [\n')
  expect(await serve(cwd)).toMatchObject({ code: 2, stderr: expect.stringMatching(/treeline\.config\.yaml:3: /) })
  expect(await serve(cwd, '--config', 'gone.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching('gone.yaml'),
  })
})

test('a data folder that cannot be used is named, and left as it is', async () => {
  const cwd = scratchFolder()
  writeFileSync(join(cwd, 'data'), 'Mine')
  writeFileSync(join(cwd, 'treeline.db'), 'This is no database. '.repeat(100))

  expect(await serve(cwd)).toMatchObject({ code: 1, stderr: expect.stringMatching(/^Cannot use .*data: it is a file/) })
  expect(await serve(cwd, '--data', '.')).toMatchObject({ code: 1, stderr: expect.stringMatching('not a database') })
  expect(readFileSync(join(cwd, 'treeline.db'), 'utf8')).toBe('This is no database. '.repeat(100))
})

test('SIGTERM lets a model call finish and starts no other, and a run beyond --max-runs waits its turn', async () => {
  const server = await scratchServer({ flags: ['--grace', '1m', '--max-runs', '1'] })
  const models = await server.connectModels(deskScript)
  const start = async (request) => (await server.rest('POST /runs', { yaml: DESK, request })).body.id
  const ids = [await start('Hold this'), await start('File that')]
  const held = await models.waitFor((_, index) => index === 1)
  expect((await server.rest(`GET /runs/${ids[1]}`)).body).toMatchObject({ status: 'running', queued: true })

  const exited = server.process.signal('SIGTERM')
  await expect.poll(async () => (await (await fetch(`${server.url}/readyz`)).json()).status).toBe('stopping')
  ids.push(await start('File one more'))
  held.release()
  expect([await exited, models.calls.length]).toEqual([0, 2])

  await server.restart()
  for (const id of ids) expect((await server.settled(id)).status).toBe('succeeded')
  expect(models.calls).toHaveLength(9)
})
