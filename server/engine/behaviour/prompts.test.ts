import { expect, test } from 'vitest'
import { call, delegate, forward, HOLD, lastWords } from '@/server/testing/stage/lines'
import { setStage } from '@/server/testing/stage/stage'

const PASS = '{"pass": true}'
const warnings = (requests) => requests.map((request) => lastWords(request).includes('last turn'))
const lead = (settings, agents) => ({ supervisors: { lead: { children: ['a'], ...settings } }, agents })

test.for([
  ['parallel', true],
  ['pipeline', true],
  ['adaptive', false],
])('under a %s supervisor, examiners are told whose part they judge: %s', async ([mode, isTold]) => {
  const stage = await setStage({ lead: [delegate('a'), forward('a')], judge: [PASS], facts: [PASS] })
  const a = { description: 'Writes the email.', checks: [{ judge: 'It is polite.' }, { agent: 'facts' }] }
  await stage.run(lead({ mode }, { a, facts: {} }))
  for (const examiner of ['judge', 'facts']) {
    expect(lastWords(stage.calls(examiner)[0]).endsWith('the part of "a". Writes the email.')).toBe(isTold)
  }
})

test('the checker of a pipeline is not told that it is a step of it', async () => {
  const stage = await setStage({ facts: [PASS] })
  await stage.run(lead({ mode: 'pipeline', checks: [{ agent: 'facts' }] }, { facts: {} }))
  expect(stage.calls('a')[0].system).toContain('share with others')
  expect(stage.calls('facts')[0].system).not.toContain('share with others')
})

test('a judge is held to its rubric, and a checker to what was asked', async () => {
  const stage = await setStage({ judge: [PASS], facts: [PASS] })
  await stage.run({ agents: { a: { checks: [{ judge: 'It is polite.' }, { agent: 'facts' }] }, facts: {} } })
  expect(stage.calls('judge')[0].system).toContain('meets the rubric')
  expect(stage.calls('facts')[0].system).toContain('meets what is asked')
})

test('only a supervisor that follows up is told how to hand over an earlier answer', async () => {
  const stage = await setStage({
    lead: [call('answer', { text: 'The report' }), delegate({ to: 'a', uses: ['brief'] }), forward('a')],
  })
  await stage.run(lead(), { continues: (await stage.run(lead())).id })
  const [first, second] = stage.calls('lead').map(lastWords)
  expect(first).not.toContain('`uses`')
  expect(second).toContain('put "brief" in `uses`')
  expect(lastWords(stage.calls('a')[0])).toContain('The report')
  expect(lastWords(stage.calls('a')[0])).not.toContain('`uses`')
})

test('an agent that is still at its tools is told, once, that its last turn has come', async () => {
  const look = (id) => call('look', { id })
  const stage = await setStage({ a: [look(1), look(2), 'All that I found'] })
  const run = await stage.run({ agents: { a: { maxTurns: 3, tools: ['shop/look'] } } })
  expect(warnings(stage.calls('a'))).toEqual([false, false, true])
  expect(JSON.stringify(stage.calls('a')[2].messages).match(/last turn/g)).toHaveLength(1)
  expect(run.output).toBe('All that I found')
})

test.for([
  [['shop/look'], true],
  [[], false],
])('an agent with the tools %j is warned of a last turn that follows a correction: %s', async ([tools, isWarned]) => {
  const stage = await setStage({ a: ['Draft', 'Final'] })
  await stage.run({ agents: { a: { maxTurns: 2, tools, checks: [{ contains: 'Final' }] } } })
  expect(warnings(stage.calls('a'))).toEqual([false, isWarned])
})

test('a supervisor is warned of a last turn that follows a wasted one', async () => {
  const stage = await setStage({ lead: ['Let me think.', call('answer', { text: 'Done' })] })
  await stage.run(lead({ maxTurns: 2 }))
  expect(warnings(stage.calls('lead'))).toEqual([false, true])
})

test('a last turn that is tried again has one warning', async () => {
  const stage = await setStage({ a: [call('look', { id: 1 }), HOLD, 'All that I found'] })
  const run = await stage.start({ agents: { a: { maxTurns: 2, tools: ['shop/look'] } } })
  await expect.poll(() => stage.calls('a')).toHaveLength(2)
  await stage.restart()
  await run.settled()
  expect(JSON.stringify(stage.calls('a')[2].messages).match(/last turn/g)).toHaveLength(1)
})

test('a plan is told of several unknown names at once', async () => {
  const faulty = delegate({ to: 'b', id: 'one' }, { to: 'c', uses: ['first'] })
  const stage = await setStage({ lead: [faulty, delegate('a'), forward('a')] })
  await stage.run(lead())
  expect(lastWords(stage.calls('lead')[1])).toMatch(
    /no "b" in the team.*no "c" in the team.*`uses` names "first".*can name "one"/s,
  )
})
