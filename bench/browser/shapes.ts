/** Pages whose content is far from the usual size or shape. One server gathers them all, in the order below. */
import { stringify } from 'yaml'
import { inScratch } from '../scratch'
import { numbers } from '../script'
import { type Desk, openDesk } from '../wide/desk'
import { prose, writeOrder } from '../wide/orders'
import { agent, RUN_SHAPES, team } from '../wide/run-shapes'
import { STORE_SHAPES } from '../wide/store-shapes'
import type { Area } from './area'
import { RUN_DRAWN } from './run-page'
import { hasElement, type Sight, timeInput, timeOpening } from './stopwatch'

const SAMPLES = 3
const TOOLS = 500
const LARGEST_TEXT = 10e6
const WAITS = { expected: 'waiting' } as const

interface Visit {
  /** Makes the content, and gives the path of its page. */
  make(desk: Desk): Promise<string>
  opened: Sight<string>
  /** The click that has the most to show. */
  click?: { what: string; on: string; shows: string }
}

const runPath = ({ id }: { id: string }) => `/runs/${id}`

/** The last run that one of `bench:wide`'s shapes makes. */
const lastRunOf = (shape: string, size: number) => async (desk: Desk) => {
  await RUN_SHAPES[shape]?.measure(desk, size)
  return runPath((await desk.api('/runs?limit=1')).runs[0])
}

const VISITS: Record<string, Visit> = {
  'a run with a 10 MB result': {
    make: ({ run }) => run(team(), { subtasks: 1, each: { bytes: LARGEST_TEXT } }).then(runPath),
    opened: RUN_DRAWN,
  },
  'a run with a 10 MB request': {
    make: ({ run }) => run(team(), { subtasks: 1 }, { label: prose(LARGEST_TEXT) }).then(runPath),
    opened: RUN_DRAWN,
    click: { what: 'Begin to fork it', on: 'header button:has-text("Fork")', shows: '[role=dialog] textarea' },
  },
  'a run with 100 attachments of 90 KB': { make: lastRunOf('attachments', 100), opened: RUN_DRAWN },
  'a run 10 levels deep': { make: lastRunOf('deep', 10), opened: RUN_DRAWN },
  'a run after 200 follow-ups': { make: lastRunOf('follow-ups', 200), opened: RUN_DRAWN },
  'a run of 500 turns': {
    make: lastRunOf('long', 500),
    opened: RUN_DRAWN,
    click: { what: 'Show its turns', on: '[role=treeitem]', shows: '[aria-label="Handoffs above"]' },
  },
  'an inbox of 500 approvals': {
    async make({ run }) {
      const order = { subtasks: 500, each: { tool: { name: 'pay', times: 1 } } }
      await run(team({ concurrency: order.subtasks }, { tools: ['shop/pay'] }), order, WAITS)
      return '/inbox'
    },
    opened: hasElement('article'),
  },
  'a plan of 3,000 subtasks to approve': {
    make: ({ run }) => run(team({ approvePlan: true }), { subtasks: 3000 }, WAITS).then(runPath),
    opened: hasElement('article li'),
    click: { what: 'Begin to edit it', on: '[data-key=e]', shows: 'article li textarea' },
  },
  'an agent with 500 tools': {
    async make({ api }) {
      const tools = numbers(TOOLS).map((number) => `shop/ledger_${number}`)
      return `/trees/${(await api('/trees', { yaml: stringify(agent({ tools })) })).id}`
    },
    opened: hasElement('[data-placed=true] .react-flow__node'),
    click: { what: 'Select it', on: '.react-flow__node', shows: '[aria-label="Tool 1"]' },
  },
  'Settings with 500 tools': { make: async () => '/settings?tab=tools', opened: hasElement('[aria-label=shop] li') },
  'an eval of 3,000 cases': {
    async make({ api }) {
      const tree = await api('/trees', { yaml: stringify(agent()) })
      const cases = numbers(3000).map((number) => ({ request: writeOrder({}, String(number)), expected: 'worker' }))
      await api(`/trees/${tree.id}/cases`, { cases })
      const { id } = await api('/evals', { treeId: tree.id, costLimit: 1000 })
      await api(`/evals/${id}?wait=240`)
      return `/evals/${id}`
    },
    opened: hasElement('main a[href^="/runs/"]'),
  },
  'a list of 1,500 trees': {
    async make(desk) {
      await STORE_SHAPES.trees?.measure(desk, 1500)
      return '/trees'
    },
    opened: hasElement('[aria-label="Your trees"] li'),
  },
  'the runs, beside those trees': {
    make: async () => '/runs',
    opened: hasElement('tbody tr'),
    click: { what: 'Begin to filter them by tree', on: '[aria-label=Tree]', shows: '[role=option]:nth-child(20)' },
  },
}

export const shapes: Area = ({ context, record }) =>
  inScratch(async (folder, defer) => {
    const desk = await openDesk(folder, defer, TOOLS)
    await context.request.get(`${desk.origin}/?token=${desk.authorization.replace('Bearer ', '')}`)

    async function timeClick(url: string, { on, shows }: NonNullable<Visit['click']>) {
      const page = await context.newPage()
      await page.goto(url, { waitUntil: 'networkidle' })
      const time = await timeInput(page, 'pointerdown', () => page.click(on), hasElement(shows))
      await page.close()
      return time
    }

    for (const [content, { make, opened, click }] of Object.entries(VISITS)) {
      const url = desk.origin + (await make(desk))
      // This one only fills the browser's cache.
      await timeOpening(context, url, opened)
      record(`Open ${content}`, await sample(() => timeOpening(context, url, opened)))
      if (click) record(click.what, await sample(() => timeClick(url, click)))
    }
  })

async function sample(time: () => Promise<number>): Promise<number[]> {
  const times = []
  for (const _ of numbers(SAMPLES)) times.push(await time())
  return times
}
