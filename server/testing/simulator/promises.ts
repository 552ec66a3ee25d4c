/** The five promises, judged by what the providers, the shop and the people saw, against what is on disk. */
import { isDeepStrictEqual } from 'node:util'
import type { RunEvent } from '@/server/core/run/events'
import { fold } from '@/server/core/run/fold/apply'
import { ownEvents } from '@/server/core/run/fork/own-events'
import type { Message } from '@/server/core/run/model-call'
import { requestOf } from '@/server/core/run/request-of'
import type { ToolRequest } from '@/server/engine/tools'
import { limitsPassed } from './check-limits'
import { crashesOnResuming } from './check-resuming'
import { rulesBroken } from './check-rules'
import { jobOf } from './model-mind'
import { keyOf } from './person'
import { SMALL_REFUND } from './shop'
import { Simulation } from './simulation'

const PROMISES = { committed, once, approved, limited, recorded, progress, rules }

export async function simulate(seed: number): Promise<{ simulation: Simulation; violations: string[] }> {
  const simulation = new Simulation(seed)
  await simulation.run()
  const violations = simulation.violations.map(({ promise, detail }) => `${promise}: ${detail}`)
  for (const [promise, check] of Object.entries(PROMISES)) {
    for (const detail of check(simulation)) violations.push(`${promise}: ${detail}`)
  }
  return { simulation, violations }
}

/** A committed step is never lost, and resuming never pays for it again. */
function* committed(simulation: Simulation): Generator<string> {
  const { disk, shown, provider, lastLoss } = simulation
  for (const [runId, events] of shown) {
    if (JSON.stringify(events) !== JSON.stringify(disk.runs.get(runId)?.events)) yield 'A watcher saw another journal.'
  }
  const replies = new Map(eventsOf(simulation, 'call.replied').map((event) => [textOf(event.content[0]), event]))
  for (const { serial, delivered } of provider.calls) {
    if (delivered && delivered.at > lastLoss && !replies.has(serial)) yield `Reply ${serial} was paid for and lost.`
  }
  for (const run of disk.runs.values()) {
    for (const { seq, isOwn } of crashesOnResuming(run)) if (!isOwn) yield `Resuming used a restart, at ${seq}.`
  }
}

/** A write never happens twice by accident. */
function* once({ shop, decisions }: Simulation): Generator<string> {
  const isDeliberate = ({ key }: ToolRequest) =>
    decisions.some(
      ({ escalation, decision }) =>
        escalation.kind === 'tool-approval' &&
        escalation.earlier !== undefined &&
        keyOf(escalation) === key &&
        decision.decision === 'approve',
    )
  // What a remote agent is told is all that is known of its purpose. One task may be given the same answer twice.
  const purposeOf = ({ tool, args, key, thread }: ToolRequest) =>
    `${tool} ${args.intent ?? (thread?.waitingTask ? key : JSON.stringify(args.message))}`
  const accidents = shop.made.filter((write) => !isDeliberate(write)).map(purposeOf)
  for (const purpose of repeatsIn(accidents)) yield `${purpose} was done twice, and nobody was warned.`
  for (const key of repeatsIn(shop.made.map(({ key }) => key))) yield `Write ${key} was made twice.`
}

/** Nothing that needs approval runs without it. */
function* approved({ shop, decisions, disk }: Simulation): Generator<string> {
  for (const [runId, { events }] of disk.runs) {
    const { nodes } = fold(events)
    const nodeNamed = (name: string) => nodes.get(name)

    for (const { tool, args, key, thread } of shop.received.filter(({ key }) => key.startsWith(runId))) {
      const isAdded = nodeNamed(String(args.intent).split(' by ')[1] ?? '')?.tools[0]?.approvalRequired
      const isLarge = tool === 'shop/refund' && Number(args.cents) > SMALL_REFUND
      const isApproved = decisions.some(
        ({ escalation, decision }) =>
          escalation.kind === 'tool-approval' &&
          keyOf(escalation) === key &&
          decision.decision === 'approve' &&
          isDeepStrictEqual(decision.args ?? escalation.args, args),
      )
      const isBrief = tool === 'partner/brief' && !thread?.waitingTask
      if ((tool === 'shop/pay' || isBrief || isLarge || isAdded) && !isApproved)
        yield `${tool} ran with no approval (${key}).`
    }

    let approver: string | undefined
    for (const event of ownEvents(events)) {
      if (event.type === 'escalation.decided') approver = event.decision === 'approve' ? event.node : undefined
      if (event.type === 'call.replied') approver = undefined
      if (event.type !== 'brief.issued' || event.check !== undefined) continue
      const supervisor = nodeNamed(nodeNamed(event.node)?.parent ?? '')
      if (supervisor?.kind === 'supervisor' && supervisor.approvePlan && approver !== supervisor.name) {
        yield `${supervisor.name} briefed ${event.node} with no approval.`
      }
    }
  }
}

/** A limit is never passed, even by parallel workers. */
function* limited(simulation: Simulation): Generator<string> {
  for (const { events } of simulation.disk.runs.values()) yield* limitsPassed(events)
  const billed = new Map(simulation.provider.calls.map(({ serial, delivered }) => [serial, delivered?.reply.tokens]))
  for (const { seq, content, usage } of eventsOf(simulation, 'call.replied')) {
    const { input = usage.inputTokens, output = usage.outputTokens } = billed.get(textOf(content[0])) ?? {}
    const isRight = input === usage.inputTokens && output === usage.outputTokens && usage.cost > 0
    if (!isRight) yield `The reply at ${seq} was not charged what it cost.`
  }
}

/** Every brief, result and decision is on record, with its reason. */
function* recorded(simulation: Simulation): Generator<string> {
  const { disk, provider, decisions } = simulation
  const briefs = [...disk.runs.values()].flatMap(({ events }) => [...fold(events).briefs.values()])
  const onRecord = new Set(
    briefs.flatMap((brief) =>
      brief.attempts.flatMap(({ calls }) => calls.map((call) => JSON.stringify(requestOf(call)))),
    ),
  )
  for (const { request } of provider.calls) {
    if (!onRecord.has(JSON.stringify(request))) yield `What was sent for ${jobOf(request)} is not on record.`
    if (!isWellFormed(request.messages)) yield `A tool call for ${jobOf(request)} did not get exactly one result.`
  }

  const taken = eventsOf(simulation, 'escalation.decided')
  for (const id of repeatsIn(taken.map(({ escalation }) => escalation))) yield `${id} was decided twice.`
  for (const { escalation, decision } of decisions.filter(({ isAcknowledged }) => isAcknowledged)) {
    const event = taken.find((each) => each.escalation === escalation.id)
    if (event?.decision !== decision.decision || event.by !== 'person') yield `A decision on ${escalation.id} is lost.`
  }

  const unexplained = [
    ...eventsOf(simulation, 'brief.issued').filter(({ parent, check }) => parent !== undefined && check === undefined),
    ...eventsOf(simulation, 'brief.settled').filter(({ status }) => status !== 'accepted'),
    ...eventsOf(simulation, 'run.ended').filter(({ status }) => status !== 'succeeded'),
    ...eventsOf(simulation, 'brief.reset'),
  ].filter(({ reason }) => !reason || reason.includes('undefined'))
  for (const { type, seq } of unexplained) yield `${type} at ${seq} has no reason.`
}

/** Once trouble stops, and with a person to answer, every run gets to its end and leaves nothing behind. */
function* progress({ disk }: Simulation): Generator<string> {
  for (const { events, summary } of disk.runs.values()) {
    const { end, unsettled, openEscalations, callsInFlight, toolsInFlight } = fold(events)
    if (!end) yield `A run is stuck, ${summary?.status}.`
    else if (summary?.status !== end.status || summary.wakeAt !== undefined) yield 'A summary is out of date.'
    else if (unsettled.size + openEscalations.size + callsInFlight.size + toolsInFlight.size > 0) {
      yield 'A run ended with work under way.'
    }
  }
}

function* rules({ disk }: Simulation): Generator<string> {
  for (const run of disk.runs.values()) yield* rulesBroken(run)
}

/** As providers demand: it ends with the model's turn, and each tool call has its one result directly after it. */
function isWellFormed(messages: readonly Message[]): boolean {
  const ids = (message?: Message) => {
    if (message?.role === 'tool') return message.results.map(({ toolCall }) => toolCall)
    return message?.role === 'assistant' ? message.content.flatMap((part) => ('id' in part ? part.id : [])) : []
  }
  const asked = messages.filter(({ role }) => role === 'assistant').flatMap(ids)
  return (
    messages.at(-1)?.role !== 'assistant' &&
    repeatsIn(asked).length === 0 &&
    messages.every((message, index) => {
      const previous = messages[index - 1]
      const owed = previous?.role === 'assistant' ? ids(previous) : []
      return isDeepStrictEqual(message.role === 'tool' ? ids(message) : [], owed)
    })
  )
}

function eventsOf<Type extends RunEvent['type']>({ disk }: Simulation, type: Type) {
  return [...disk.runs.values()]
    .flatMap(({ events }) => ownEvents(events))
    .filter((event): event is Extract<RunEvent, { type: Type }> => event.type === type)
}

function textOf(part: { type: string; text?: string } | undefined): string {
  return part?.text ?? ''
}

function repeatsIn(values: readonly string[]): string[] {
  return values.filter((value, index) => values.indexOf(value) < index)
}
