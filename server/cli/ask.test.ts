/** `run` in a real pseudo-terminal. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SHOP, scratchShop } from '../testing/scratch-shop'
import { call, delegate, forward, HOLD, lastWords, speakerOf } from '../testing/stage/lines'
import { inTerminal } from '../testing/terminal-process'

const [ENTER, CTRL_C, CTRL_D, CTRL_U, BACKSPACE] = ['\r', '\x03', '\x04', '\x15', '\x7f']
const RETITLE = '\u001b]0;Mine\u0007\u009b2J\u202e'
const payer = [call('refund', { cents: 5000 }), 'Paid']

async function running(cast, options = {}) {
  const shop = await scratchShop(cast, options)
  const terminal = inTerminal(['run', 'tree.yaml', 'Refund it', '--data', 'data'], { ...options, cwd: shop.cwd })
  async function reply(prompt, keys) {
    await terminal.shows(prompt)
    terminal.type(keys + ENTER)
  }
  return { ...shop, terminal, reply, choose: (key) => reply('[l]ater? ', key) }
}

test('a question, a plan, a limit and a write are all settled there, with edits', async () => {
  const yaml = `limits: { modelCalls: 2 }\n${SHOP.replace('[payer]', '[payer]\n    approvePlan: true')}`
  const lead = [call('escalate', { question: `How much? ${RETITLE}` }), delegate('payer'), forward('payer')]
  const cast = { lead, payer: [call('refund', { memo: RETITLE, cents: 5000 }), `Paid ${RETITLE}`] }
  const { terminal, choose, reply, refunds, models } = await running(cast, { yaml })
  await terminal.shows('? lead  waiting for you  Refund it')
  await terminal.shows('How much?')
  await choose('answer')
  await reply('Your answer: ', 'Fifty')
  await terminal.shows('1. payer: Task for payer')
  await choose('e')
  await reply('"id":"payer"', `${CTRL_U}[{"id": "payer", "to": "payer", "task": "Pay less"}]`)
  await choose('r')
  await reply('The new limit: ', `${CTRL_U}10`)
  await terminal.shows('└── ? payer  waiting for you  Pay less')
  await terminal.shows('\\u009b2J\\u202e')
  await choose('')
  await choose('e')
  await reply('"cents":5000}', `${BACKSPACE.repeat(5)}"all"}`)
  await terminal.shows('do not fit')
  await choose('e')
  await reply('"cents":5000}', `${BACKSPACE.repeat(2)}}`)
  await terminal.shows('└── ✓ payer  done')

  expect([await terminal.exited, refunds()]).toEqual([0, [{ memo: RETITLE, cents: 500 }]])
  expect(lastWords(models.calls[1])).toContain('Fifty')
  expect(terminal.output).toMatch(/Paid .*Mine/)
  expect(terminal.output).toContain('id: payer')
  expect(terminal.output).not.toContain('uses:')
  for (const code of ['\u001b]', '\u0007', '\u009b']) expect(terminal.output).not.toContain(code)
})

test('a failure is retried, and a write in doubt is not sent again; a file gets only the answer', async () => {
  const lead = [call('cannot', { reason: 'Not today.' }), delegate('payer'), forward('payer')]
  const { terminal, choose, reply, refunds, cwd } = await running({ lead, payer }, { hangsUp: true, after: '> answer' })
  await terminal.shows('Not today.')
  await choose('r')
  await choose('a')
  await terminal.shows('Did shop/refund go through?')
  await choose('y')
  await reply('What did it return?', 'Receipt 1')
  expect([await terminal.exited, refunds().length, readFileSync(join(cwd, 'answer'), 'utf8')]).toEqual([0, 1, 'Paid\n'])
})

test('keys pressed before the question approve nothing, and a rejection reaches the worker', async () => {
  const held = [{ ...payer[0], hold: true }, 'Not paid']
  const { terminal, choose, reply, refunds, models } = await running({ payer: held })
  const paying = await models.waitFor((each) => speakerOf(each) === 'payer')
  await terminal.shows('payer  working')
  terminal.type(`a${ENTER}a`)
  await terminal.shows('payer  working')
  paying.release()
  await choose('r')
  await reply('Why?', 'Too much')
  expect([await terminal.exited, refunds()]).toEqual([0, []])
  expect(lastWords(models.calls[2])).toContain('Too much')
})

test('a question that is decided in the inbox is dropped', async () => {
  const { terminal, server } = await running({ payer }, { withServer: true })
  await terminal.shows('[l]ater? ')
  const [{ id }] = (await server.api.escalations.list.query()).escalations
  await server.api.escalations.decide.mutate({ id, decision: 'approve' })
  await terminal.shows('Decided elsewhere: approve')
  expect(await terminal.exited).toBe(0)
})

test.each([
  ['Ctrl-C', CTRL_C, 1, 'The run was cancelled'],
  ['Ctrl-D', CTRL_D, 3, 'treeline decide'],
  ['stop', `s${ENTER}`, 1, 'Aborted by owner'],
])('%s at a question sends nothing', async (_name, keys, code, words) => {
  const { terminal, refunds } = await running({ payer })
  await terminal.shows('[l]ater? ')
  terminal.type(keys)
  await terminal.shows(words)
  expect([await terminal.exited, refunds()]).toEqual([code, []])
})

test('a tree that is larger than the terminal shows what is under way, until Ctrl-C', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `w${index}`)
  const yaml = `supervisors: { lead: { mode: parallel, children: [${names}] } }`
  const { terminal } = await running({ w3: HOLD }, { yaml, rows: 6, columns: 30 })
  await terminal.shows('w3  working  Refund it')
  await terminal.shows('10 more briefs')
  terminal.type(CTRL_C)
  await terminal.shows('The run was cancelled')
  expect(await terminal.exited).toBe(1)
})
