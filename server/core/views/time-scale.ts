/** A stretch in which nothing was at work. */
export interface Pause {
  cause: 'person' | 'queue' | 'downtime' | 'fork'
  from: number
  to: number
}

/** Positions are fractions of the timeline's width. */
export interface TimeScale {
  position(at: number): number
  timeAt(position: number): number
  /** The time since the run began, without its pauses. */
  workUntil(at: number): number
  /** The working time that the whole width would hold at this scale. */
  span: number
  /** `time` is since the run began, without its pauses. */
  ticks: { position: number; time: number }[]
  markers: { pause: Pause; left: number; width: number }[]
}

const SHORTEST_PAUSE_MS = 2000
/** Less work than this between two pauses, such as a try at a provider that is away, does not part them. */
const INTERRUPTION_MS = 100
const MARKER_WIDTH = 0.09
const ALL_MARKERS_WIDTH = 0.3
const MOST_TICKS = 5
const TICK_STEPS = [1, 10, 100, 1000, 10_000, 60_000, 600_000].flatMap((unit) => [unit, 2 * unit, 5 * unit])
/** A live axis grows in jumps of this ratio, so that bars lengthen and do not forever shrink. */
const HEADROOM = 1.3
const SHORTEST_LIVE_AXIS_MS = 2000

/** Notes a pause, unless it is short enough to draw to scale. */
export function addPause(pauses: Pause[], pause: Pause, shortest = SHORTEST_PAUSE_MS): void {
  if (pause.to - pause.from < Math.max(1, shortest)) return
  const last = pauses.at(-1)
  if (last?.cause === pause.cause && pause.from - last.to < INTERRUPTION_MS) {
    pauses[pauses.length - 1] = { ...last, to: pause.to }
  } else pauses.push(pause)
}

/** Work is drawn to scale, and each pause as a marker of one width, however long it was. */
export function timeScale(start: number, end: number, pauses: readonly Pause[], growing: boolean): TimeScale {
  let paused = 0
  const stops = pauses.map((pause, index) => {
    const workBefore = pause.from - start - paused
    paused += pause.to - pause.from
    return { pause, index, workBefore }
  })
  const work = Math.max(1, end - start - paused)
  const extent = growing ? withHeadroom(work) : work
  const width = Math.min(MARKER_WIDTH, ALL_MARKERS_WIDTH / pauses.length)
  const span = extent / (1 - width * pauses.length)
  const place = (time: number, markers: number) => time / span + markers * width

  function position(at: number): number {
    const moment = Math.min(Math.max(at, start), end)
    const stop = stops.findLast(({ pause }) => pause.from <= moment)
    if (!stop) return place(moment - start, 0)
    const { pause, index, workBefore } = stop
    if (moment >= pause.to) return place(workBefore + moment - pause.to, index + 1)
    return place(workBefore, index + (moment - pause.from) / (pause.to - pause.from))
  }

  const step = TICK_STEPS.find((each) => extent / each <= MOST_TICKS) ?? extent / MOST_TICKS
  const ticks = Array.from({ length: Math.ceil(extent / step) }, (_, index) => {
    const time = index * step
    return { time, position: place(time, stops.filter(({ workBefore }) => workBefore < time).length) }
  })
  const markers = stops.map(({ pause, index, workBefore }) => ({ pause, left: place(workBefore, index), width }))

  function timeAt(position: number): number {
    const marker = markers.findLast(({ left }) => left <= position)
    if (!marker) return start + position * span
    const { pause, left } = marker
    const past = position - left - width
    return past >= 0 ? pause.to + past * span : pause.to + (past / width) * (pause.to - pause.from)
  }

  function workUntil(at: number): number {
    const stop = stops.findLast(({ pause }) => pause.from <= at)
    return stop ? stop.workBefore + Math.max(0, at - stop.pause.to) : at - start
  }

  return { position, timeAt, workUntil, span, ticks, markers }
}

function withHeadroom(work: number): number {
  const jumps = Math.ceil(Math.log(work / SHORTEST_LIVE_AXIS_MS) / Math.log(HEADROOM))
  return SHORTEST_LIVE_AXIS_MS * HEADROOM ** Math.max(0, jumps)
}
