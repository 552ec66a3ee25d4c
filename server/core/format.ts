import type { Usage } from './run/usage'

const LOCALE = 'en-US'
const cents = new Intl.NumberFormat(LOCALE, {
  style: 'currency',
  currency: 'USD',
  trailingZeroDisplay: 'stripIfInteger',
})
const fractionsOfCents = new Intl.NumberFormat(LOCALE, {
  style: 'currency',
  currency: 'USD',
  maximumSignificantDigits: 2,
})
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 })
const whole = new Intl.NumberFormat(LOCALE)
const date = new Intl.DateTimeFormat(LOCALE, { dateStyle: 'medium' })

const SECOND = 1000
const MINUTE = 60 * SECOND
const HOUR = 60 * MINUTE
const DAY = 24 * HOUR

export function formatDollars(dollars: number): string {
  if (dollars > 0 && dollars < 0.0001) return '<$0.0001'
  return (dollars > 0 && dollars < 0.01 ? fractionsOfCents : cents).format(dollars)
}

type Cost = Pick<Usage, 'cost' | 'unpriced' | 'estimated'>

/** A cost that is unknown, in whole or in part, never reads as zero or as exact. */
export function formatCost({ cost, unpriced, estimated }: Cost): string {
  if (unpriced) return cost > 0 ? `${formatDollars(cost)} + unknown` : 'unknown'
  return estimated && cost > 0 ? `~${formatDollars(cost)}` : formatDollars(cost)
}

/** For a line with no label, where "unknown" alone would not say what is. */
export function describeCost(usage: Cost): string {
  return usage.unpriced ? `cost ${formatCost(usage)}` : formatCost(usage)
}

export function formatTokens(tokens: number): string {
  return compact.format(tokens)
}

/** `1 node`, `1,200 nodes`. */
export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  return `${whole.format(count)} ${count === 1 ? noun : plural}`
}

export function formatDuration(milliseconds: number): string {
  const time = Math.max(0, Math.round(milliseconds))
  if (time < SECOND) return `${time} ms`
  if (time < 10 * SECOND) return `${Math.floor(time / 100) / 10} s`
  if (time < MINUTE) return `${Math.floor(time / SECOND)} s`
  if (time < HOUR) return inTwoUnits(time, [MINUTE, 'min'], [SECOND, 's'])
  if (time < DAY) return inTwoUnits(time, [HOUR, 'h'], [MINUTE, 'min'])
  return inTwoUnits(time, [DAY, 'd'], [HOUR, 'h'])
}

type Unit = [milliseconds: number, name: string]

function inTwoUnits(time: number, [large, largeName]: Unit, [small, smallName]: Unit): string {
  const first = `${Math.floor(time / large)} ${largeName}`
  const rest = Math.floor((time % large) / small)
  return rest > 0 ? `${first} ${rest} ${smallName}` : first
}

export function formatRelativeTime(at: number, now: number): string {
  const distance = Math.abs(now - at)
  if (distance < MINUTE) return 'just now'
  if (distance >= 7 * DAY) return date.format(at)
  const unit = [DAY, HOUR].find((size) => distance >= size) ?? MINUTE
  const span = formatDuration(distance - (distance % unit))
  return at < now ? `${span} ago` : `in ${span}`
}
