import type { Page } from '@playwright/test'
import type { TestServer } from '@/server/testing/test-server'
import type { Area } from './area'
import { batchRuns } from './batch-runs'
import { hasText, type Sight, timeInput, timeOpening } from './stopwatch'

const OPENINGS = 9
const RUNS_GOING = 200
const WATCHING_MS = 20_000
const SCROLLING_MS = 10_000
const PIXELS_A_FRAME = 120
/** Each makes six events. */
const HANDOFFS_IN_100_000_EVENTS = 16_700

const TIMELINE = '[aria-label=Timeline]'

export const RUN_DRAWN: Sight<string> = {
  isShown: (timeline) =>
    document.querySelector(`${timeline} [role=treeitem]`) &&
    document.querySelector('[data-placed=true] .react-flow__node'),
  argument: TIMELINE,
}

export const openRun: Area = async ({ server, context, record }) => {
  const { start } = await batchRuns(server)
  const runs = []
  for (const [teams, handoffs] of [[2, 4] as const, [10, 299] as const]) {
    const id = await start({ teams, handoffs, atOnce: 16 })
    const { status, usage } = await server.api.runs.get.query({ id, wait: 600 })
    if (status !== 'succeeded') throw new Error(`The run is ${status} after ${usage.modelCalls} calls.`)
    runs.push({ id, size: 1 + teams * (1 + handoffs), openings: [] as number[] })
  }
  // The sizes take turns, so that a busy spell falls on both alike. The first round only fills the browser's cache.
  for (let round = 0; round <= OPENINGS; round++) {
    for (const { id, openings } of runs) openings.push(await timeOpening(context, `/runs/${id}`, RUN_DRAWN))
  }
  for (const { size, openings } of runs) record(`Open, ${size.toLocaleString('en')} handoffs`, openings.slice(1))
}

export const busyServer: Area = async ({ server, context, record }) => {
  const { workers, start, untilCalls } = await batchRuns(server)
  workers.latency = 2000
  const watched = await start({ teams: 2, handoffs: 400, atOnce: 16 })
  for (let run = 1; run < RUNS_GOING; run++) await start({ teams: 1, handoffs: 60, atOnce: 1 })
  const page = await context.newPage()
  await page.goto(`/runs/${watched}`)
  await untilCalls(workers.calls + RUNS_GOING)

  const delays = await commitsToPaint(server, page, watched)
  const { runs } = await server.api.runs.list.query({ status: 'running', limit: RUNS_GOING })
  record(`Commit to paint, ${runs.length} runs going`, delays)
}

export const longRun: Area = async ({ server, context, record }) => {
  const { workers, start, untilCalls } = await batchRuns(server)
  const id = await start({ teams: 18, handoffs: 1000, atOnce: 16 })
  await untilCalls(HANDOFFS_IN_100_000_EVENTS)
  workers.latency = 2000
  const events = `${(await server.api.runs.events.query({ id })).events.length.toLocaleString('en')} events`

  const openings = []
  for (let round = 0; round <= 3; round++) openings.push(await timeOpening(context, `/runs/${id}`, RUN_DRAWN))
  record(`Open, live, ${events}`, openings.slice(1))

  const page = await context.newPage()
  await page.goto(`/runs/${id}`)
  await page.waitForSelector('[role=treeitem]')
  record(`Commit to paint, ${events}`, await commitsToPaint(server, page, id))
  record(`A frame while scrolling, live, ${events}`, await scroll(page))

  record(`Move a replay back, ${events}`, await rewind(page))

  const searches = []
  for (const batch of [901, 902, 903, 904, 905]) {
    const search = () => page.getByLabel('Search the handoffs').fill(`of batch ${batch}`)
    searches.push(await timeInput(page, 'input', search, hasText(`${TIMELINE} mark`, String(batch))))
  }
  record(`Search, ${events}`, searches)
}

/** For each model call that ends while it watches: from the time on its event to the paint of a count that has it. */
async function commitsToPaint(server: TestServer, page: Page, id: string): Promise<number[]> {
  const paints = await page.evaluate<{ calls: number; at: number }[]>(`new Promise((resolve) => {
    const paints = []
    const until = Date.now() + ${WATCHING_MS}
    const figure = [...document.querySelectorAll('header span')].find((each) => /^[\\d,]+ calls$/.test(each.textContent))
    let shown
    requestAnimationFrame(function look() {
      const calls = Number(figure.textContent.replace(/\\D/g, ''))
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => paints.push({ calls, at: Date.now() })
      if (calls !== shown) port2.postMessage(null)
      shown = calls
      if (Date.now() < until) requestAnimationFrame(look)
      else resolve(paints)
    })
  })`)
  const { events } = await server.api.runs.events.query({ id })
  const ends = events.filter((event) => 'usage' in event)
  return paints.flatMap(({ calls, at }, index) =>
    index === 0 ? [] : ends.slice(paints[index - 1]?.calls, calls).map((end) => at - end.at),
  )
}

/** The time between frames, while each moves the timeline on towards the rows that are streaming and through them. */
function scroll(page: Page): Promise<number[]> {
  return page.evaluate(`new Promise((resolve) => {
    const scroller = document.querySelector('${TIMELINE} [role=tree]').parentElement
    const frames = []
    let [first, last] = []
    scroller.scrollTop = scroller.scrollHeight - 60_000
    requestAnimationFrame(function step() {
      const now = performance.now()
      if (last) frames.push(now - last)
      first ??= now
      last = now
      const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1
      scroller.scrollTop += isAtEnd ? -30_000 : ${PIXELS_A_FRAME}
      if (now - first < ${SCROLLING_MS}) requestAnimationFrame(step)
      else resolve(frames)
    })
  })`)
}

/** Clicks along the slider from right to left, and leaves the replay. */
async function rewind(page: Page): Promise<number[]> {
  const slider = page.getByRole('slider')
  const track = slider.locator('../..')
  const width = (await track.boundingBox())?.width ?? 0
  const isShown = (earlier: string | null) => document.querySelector('header')?.textContent !== earlier
  const times = []
  for (const share of [0.95, 0.9, 0.85, 0.8, 0.75, 0.7]) {
    const click = () => track.click({ position: { x: share * width, y: 10 } })
    const argument = await page.locator('header').textContent()
    times.push(await timeInput(page, 'pointerdown', click, { isShown, argument }))
  }
  await slider.press('End')
  // Before the first click the run is live, and its header changes by itself.
  return times.slice(1)
}
