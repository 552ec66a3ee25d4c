import { spawn } from 'node:child_process'
import { openSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { freePort } from '../testing/free-port'
import { REFUNDS } from '../testing/refund-desk'
import { scratchFolder } from '../testing/scratch-folder'
import { scratchServer } from '../testing/scratch-server'
import { servedRefunds } from '../testing/served-refunds'
import { inTerminal } from '../testing/terminal-process'
import { environmentOf, TREELINE } from '../testing/treeline-process'
import { describeFault, Repeats } from './log-faults'

const linesOf = ({ process }) =>
  process.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

test('the log tells of a run by its id, and holds nothing that was said, nor any token', async () => {
  const { server, decide } = await servedRefunds({ flags: ['--log-level', 'debug'] })
  await fetch(server.signInUrl, { redirect: 'manual' })
  await server.rest(`GET /runs/${server.token}`)
  await server.rest('GET /runs?search=quokka')
  const { id: runId } = await server.run({ yaml: REFUNDS, request: 'Refund the quokka' })
  await decide(runId, 'approve')
  await server.settled(runId)
  await server.process.signal('SIGTERM')

  const lines = linesOf(server)
  expect(lines.filter(({ level }) => level !== 'debug')).toMatchObject([
    { msg: 'server started', url: server.url, level: 'info', time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { msg: 'run started', runId, tree: 'Refund desk' },
    { msg: 'escalation opened', runId, kind: 'tool-approval', node: 'clerk' },
    { msg: 'escalation decided', runId, decision: 'approve' },
    { msg: 'run ended', runId, status: 'succeeded', modelCalls: 4 },
    { msg: 'stopping', signal: 'SIGTERM' },
    { msg: 'stopped' },
  ])
  expect(lines).toContainEqual(expect.objectContaining({ method: 'POST', path: '/api/v1/runs', status: 200 }))
  expect(['quokka', 'Receipt', server.token].filter((word) => server.process.stderr.includes(word))).toEqual([])
})

test('a terminal gets words', async () => {
  const terminal = inTerminal(['serve', '--port', '0', '--log-level', 'info'], { cwd: scratchFolder() })
  await terminal.shows(' info  server started version=')
  terminal.type('\x03')
  await terminal.shows(' info  stopped')
})

test('a reader that stalls costs only lines, which are counted, and one that goes costs nothing', async () => {
  const server = await scratchServer({ flags: ['--log-level', 'debug'] })
  const { stderr } = server.process.child
  const ask = async () => (await fetch(`${server.url}/${'a/'.repeat(5000)}`)).arrayBuffer()
  stderr.pause()
  for (let count = 0; count < 300; count++) await ask()
  stderr.resume()
  await expect.poll(() => ask().then(() => server.process.stderr.includes('"dropped":'))).toBe(true)

  stderr.destroy()
  for (let count = 0; count < 50; count++) await ask()
  expect(await server.process.signal('SIGTERM')).toBe(0)
})

test('output to a full disk does not stop the server', async () => {
  const [cwd, port, full] = [scratchFolder(), await freePort(), openSync('/dev/full', 'w')]
  const args = [TREELINE, 'serve', '--port', String(port), '--log-level', 'debug']
  const child = spawn(process.execPath, args, { cwd, env: environmentOf({ cwd }), stdio: ['ignore', full, full] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const exited = new Promise((resolve) => child.on('exit', resolve))
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).status).toBe(200)
  child.kill('SIGTERM')
  expect(await exited).toBe(0)
})

test.each([
  ['JSON that does not parse', () => JSON.parse('{"a": quokka\n"b"}')],
  ['a header', () => new Headers({ authorization: 'Bearer quokka\nx' })],
  ['an argument', () => Buffer.alloc('quokka')],
  ['an address', () => new URL('//user:quokka@')],
  ['a message with an address', () => Promise.reject(new Error('Cannot reach postgres://me:quokka@db/x'))],
  [
    'a query over several lines',
    () => Promise.reject(new Error('Invalid call:\n{\n  at quokka\n}\nA field is missing.')),
  ],
  [
    'a cause',
    () => Promise.reject(new Error('Failed', { cause: Object.assign(new Error('Row'), { detail: 'quokka' }) })),
  ],
  ['a thrown text', () => Promise.reject('quokka')],
])('a fault keeps no input from %s', async (_, fail) => {
  const fault = await Promise.resolve().then(fail).then(undefined, describeFault)
  expect(fault.message).not.toBe('')
  expect(JSON.stringify(fault)).not.toContain('quokka')
})

test('a fault that repeats is logged once a minute, with a count', () => {
  const repeats = new Repeats()
  const inRun = (id) => describeFault(new Error(`Another writer has moved on with ${id}.`))
  const times = [0, 1, 59_000, 60_000, 60_001]
  expect(times.map((now) => repeats.admit(inRun(`m${now}x`), now))).toEqual([0, undefined, undefined, 2, undefined])
  expect(repeats.admit(describeFault(new TypeError('Another')), 60_002)).toBe(0)
})
