/** Every change to a brief's account is also made to each account above it, so that costs roll up the tree. */
import type { Limits } from '../tree/tree'
import type { Reservation } from './events'
import { lineage } from './lookup'
import type { Account, Brief, RunState } from './state'
import { addUsage, noUsage, type Usage } from './usage'

export function newAccount(): Account {
  const reserved = { calls: 0, tokens: 0, cost: 0 }
  return { usage: noUsage(), reserved, writesInDoubt: 0, busy: 0, busySince: 0, elapsed: 0 }
}

export function reserve(brief: Brief, reservation: Reservation): void {
  for (const { account } of lineage(brief)) {
    account.reserved.calls += 1
    account.reserved.tokens += reservation.tokens
    account.reserved.cost += reservation.cost
  }
}

export function settleReservation(brief: Brief, reservation: Reservation, usage: Usage): void {
  for (const { account } of lineage(brief)) {
    const { reserved } = account
    reserved.calls -= 1
    reserved.tokens -= reservation.tokens
    // Sums of fractions do not cancel exactly.
    reserved.cost = reserved.calls === 0 ? 0 : reserved.cost - reservation.cost
    addUsage(account.usage, usage)
  }
}

export function beginWork(state: RunState, brief: Brief, at: number): void {
  for (const each of lineage(brief)) {
    if (each.account.busy++ === 0) each.account.busySince = at - state.downtime
    keepTime(state, each)
  }
}

export function endWork(state: RunState, brief: Brief, at: number): void {
  for (const each of lineage(brief)) {
    const { account } = each
    account.elapsed = elapsed(state, account, at)
    account.busySince = at - state.downtime
    account.busy -= 1
    keepTime(state, each)
  }
}

/** A brief's own time limit draws nearer only while it is open and at work. */
export function keepTime({ timed }: RunState, brief: Brief): void {
  const { node, status, account } = brief
  const { time } = node.limits
  if (time === undefined || status !== 'open') timed.delete(brief)
  else timed.set(brief, timeUpAt(account, time + (account.forgiven?.time ?? 0)))
}

/** When its working time will reach `allowed`, not counting downtime. Never, while nothing is under way. */
export function timeUpAt({ busy, busySince, elapsed }: Account, allowed: number): number | undefined {
  return busy > 0 ? busySince + allowed - elapsed : undefined
}

/** Working time until `now`: without downtime, and without waits for a person. */
export function elapsed(state: RunState, account: Account, now: number): number {
  return account.elapsed + (account.busy > 0 ? now - state.downtime - account.busySince : 0)
}

/** What has been used, in the terms of limits. */
export function spent(state: RunState, account: Account, now: number): Limits {
  const { cost, inputTokens, outputTokens, modelCalls } = account.usage
  return { cost, tokens: inputTokens + outputTokens, modelCalls, time: elapsed(state, account, now) }
}
