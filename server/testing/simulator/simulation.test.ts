import { afterEach, describe, expect, test, vi } from 'vitest'
import * as account from '@/server/core/run/account'
import * as calls from '@/server/core/run/decide/calls'
import { crashBrief } from '@/server/core/run/decide/crash'
import { outgrow } from '@/server/core/run/decide/faults'
import { Step } from '@/server/core/run/decide/step'
import * as timers from '@/server/core/run/decide/timers'
import * as redoneWork from '@/server/core/run/redone-work'
import { GroupCommit } from '@/server/engine/group-commit'
import { crashesOnResuming } from './check-resuming'
import { simulate } from './promises'

const SEEDS = 1000
const BATCH = 100

test.for(Array.from({ length: SEEDS / BATCH }, (_, batch) => batch * BATCH + 1))(
  `the promises hold for ${BATCH} seeds from %i`,
  async (first) => {
    for (let seed = first; seed < first + BATCH; seed++) {
      expect((await simulate(seed)).violations, `npm run simulate -- ${seed}`).toEqual([])
    }
  },
)

test('a seed replays exactly', async () => {
  const journals = async () => {
    const stored = []
    for (let seed = 1; seed <= 10; seed++) stored.push(...(await simulate(seed)).simulation.disk.runs)
    // A run's id is random, and a fork also names its original.
    const ids = new RegExp(stored.map(([runId]) => runId).join('|'), 'g')
    return stored.map(([, { events }]) => JSON.stringify(events).replace(ids, ''))
  }
  const first = await journals()
  expect(first.length).toBeGreaterThan(0)
  expect(await journals()).toEqual(first)
})

test('a conversation may outgrow its window in the step that resumes its run', async () => {
  // The interrupted call's charge fails a node at its limit, and the report of that is too long for the root.
  const { simulation, violations } = await simulate(6379)
  const crashes = [...simulation.disk.runs.values()].flatMap((run) => [...crashesOnResuming(run)])
  expect(crashes).toMatchObject([{ isOwn: true }])
  expect(violations).toEqual([])
})

describe('a planted fault is caught', () => {
  afterEach(() => vi.restoreAllMocks())

  async function expectBroken(promise, detail = '') {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { violations } = await simulate(seed)
      if (violations.some((violation) => violation.startsWith(`${promise}: ${detail}`))) return
    }
    expect.fail(`No seed showed "${promise}" to be broken.`)
  }

  test('a step is acted on before it is on disk', async () => {
    const { add } = GroupCommit.prototype
    vi.spyOn(GroupCommit.prototype, 'add').mockImplementation(function (append, receipt) {
      add.call(this, append, { ...receipt, stored() {} })
      queueMicrotask(receipt.stored)
    })
    await expectBroken('committed')
  })

  test.for([
    ['a crash', crashBrief],
    ['an outgrown window', outgrow],
  ])('a call that Treeline’s death interrupted is taken for %s', async ([, blame]) => {
    const { abortCall } = calls
    vi.spyOn(calls, 'abortCall').mockImplementation((step, call, reason, ranUntil) => {
      abortCall(step, call, reason, ranUntil)
      const isLast = step.state.callsInFlight.size === 0
      if (reason === 'Treeline was restarted.' && isLast) blame(step, call.brief, reason)
    })
    await expectBroken('committed', 'Resuming used a restart')
  })

  test('redone work remembers only the writes that it repeats word for word', async () => {
    const { findPrecedent } = redoneWork
    vi.spyOn(redoneWork, 'findPrecedent').mockImplementation((state, use) => {
      const precedent = findPrecedent(state, use)
      return precedent?.kind === 'similar' ? undefined : precedent
    })
    await expectBroken('once')
  })

  test('an approval that has a deadline is skipped', async () => {
    const { escalate } = Step.prototype
    vi.spyOn(Step.prototype, 'escalate').mockImplementation(function (brief, matter) {
      if (matter.kind !== 'tool-approval' || brief.node.deadline === undefined)
        return escalate.call(this, brief, matter)
      return String(this.on(brief, { type: 'tool.sent', toolUse: matter.toolUse }))
    })
    await expectBroken('approved')
  })

  test('calls side by side reserve nothing', async () => {
    const { reserve, settleReservation } = account
    vi.spyOn(account, 'reserve').mockImplementation(() => {})
    vi.spyOn(account, 'settleReservation').mockImplementation((brief, reservation, usage) => {
      reserve(brief, reservation)
      settleReservation(brief, reservation, usage)
    })
    await expectBroken('limited')
  })

  test('a skipped brief has no reason', async () => {
    const { emit } = Step.prototype
    vi.spyOn(Step.prototype, 'emit').mockImplementation(function (body) {
      return emit.call(this, body.status === 'skipped' ? { ...body, reason: undefined } : body)
    })
    await expectBroken('recorded')
  })

  test('no alarm is ever set', async () => {
    vi.spyOn(timers, 'nextAlarm').mockReturnValue(undefined)
    await expectBroken('progress')
  })
})
