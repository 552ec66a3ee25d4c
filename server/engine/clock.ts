/** The engine's only source of time, so that a simulation can supply its own. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number
  /** Returns a function that cancels it. */
  at(time: number, fire: () => void): () => void
  /** Once all that is ready to run has run. */
  soon(fire: () => void): void
}

/** Node's timers overflow after 24 days, and stand still while the machine sleeps. */
const LONGEST_TIMER = 60_000

export const systemClock: Clock = {
  now: Date.now,
  at(time, fire) {
    const arm = () => setTimeout(check, Math.min(LONGEST_TIMER, Math.max(0, time - Date.now())))
    const check = () => {
      if (Date.now() >= time) fire()
      else timer = arm()
    }
    let timer: NodeJS.Timeout = arm()
    return () => clearTimeout(timer)
  },
  soon: (fire) => void setImmediate(fire),
}

/** Resolves after `duration`, or as soon as `signal` aborts. */
export function sleep(clock: Clock, duration: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve()
    const wake = () => {
      cancel()
      signal.removeEventListener('abort', wake)
      resolve()
    }
    const cancel = clock.at(clock.now() + duration, wake)
    signal.addEventListener('abort', wake)
  })
}

/** Resolves once `work` has, or after `duration`. */
export async function within(clock: Clock, duration: number, work: Promise<unknown>): Promise<void> {
  const patience = new AbortController()
  await Promise.race([work, sleep(clock, duration, patience.signal)]).finally(() => patience.abort())
}

/** Acts after each `pause`, until `signal` aborts. */
export async function every(clock: Clock, pause: number, signal: AbortSignal, act: () => unknown): Promise<void> {
  for (;;) {
    await sleep(clock, pause, signal)
    if (signal.aborted) return
    await act()
  }
}
