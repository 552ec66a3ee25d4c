import { styleText } from 'node:util'
import truncate from 'cli-truncate'
import { createLogUpdate } from 'log-update'
import { formatCount } from '@/server/core/format'
import { isSettled, lineage, rootBrief } from '@/server/core/run/lookup'
import type { Brief } from '@/server/core/run/state'
import { excerpt } from '@/server/core/run/text'
import { type Activity, activityOf } from '@/server/core/views/activity'
import { runUsage } from '@/server/core/views/cost'
import { briefsBeneath, type RunView } from '@/server/core/views/run-view'
import { describeUsage } from './describe-usage'
import { drawTree } from './draw-tree'
import type { Display } from './progress'
import { oneLine } from './terminal'

type Colour = Extract<Parameters<typeof styleText>[0], string>

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'

/** Those with no mark get the spinner. */
const LOOKS: Record<Activity, { colour: Colour; mark?: string; word?: string }> = {
  working: { colour: 'cyan' },
  checking: { colour: 'cyan' },
  retrying: { colour: 'yellow' },
  delegating: { colour: 'cyan', mark: '↓' },
  waiting: { colour: 'yellow', mark: '?', word: 'waiting for you' },
  accepted: { colour: 'green', mark: '✓', word: 'done' },
  failed: { colour: 'red', mark: '✗' },
  down: { colour: 'red', mark: '✗' },
  queued: { colour: 'dim', mark: '·' },
  idle: { colour: 'dim', mark: '·' },
  skipped: { colour: 'dim', mark: '–' },
  stale: { colour: 'dim', mark: '–' },
  stopped: { colour: 'dim', mark: '–' },
}

/** For a terminal: the run's briefs as a tree, drawn over and over in one place. */
export function liveTree(): Display {
  const draw = createLogUpdate(process.stderr, { showCursor: true })
  let frame = 0
  return {
    show(view) {
      const { columns, rows } = process.stderr
      const lines = linesOf(view, Math.max(1, (rows || 24) - 3), SPINNER.charAt(frame++ % SPINNER.length))
      draw(lines.map((line) => truncate(line, (columns || 80) - 1)).join('\n'))
    },
    release: () => draw.done(),
  }
}

function linesOf({ state }: RunView, room: number, spinner: string): string[] {
  const shown = mostTelling([...state.briefs.values()], room)
  const beneath = (brief: Brief) => briefsBeneath(brief).filter((each) => shown.has(each))
  const lines = Array.from(drawTree(rootBrief(state), beneath), ({ node: brief, lead }) => {
    const activity = activityOf(state, brief)
    const { colour, mark = spinner, word = activity } = LOOKS[activity]
    const name = brief.role === 'judge' ? `${brief.node.name} (judge)` : brief.node.name
    const status = brief.attempts.length > 1 ? `${word}, try ${brief.attempts.length}` : word
    const task = oneLine(excerpt(brief.task, 300))
    return `${paint('dim', lead)}${paint(colour, mark)} ${oneLine(name)}  ${paint(colour, status)}  ${paint('dim', task)}`
  })
  const hidden = state.briefs.size - shown.size
  const footer = [hidden > 0 && formatCount(hidden, 'more brief'), !state.end && describeUsage(runUsage(state))]
  return [...lines, paint('dim', footer.filter(Boolean).join(' · '))]
}

/** As many as there is room for, each with those above it: first what is under way, then the latest. */
function mostTelling(briefs: Brief[], room: number): Set<Brief> {
  const open = briefs.filter(({ status }) => status === 'open')
  const pending = briefs.filter(({ status }) => status === 'pending')
  const shown = new Set(briefs.slice(0, 1))
  for (const brief of [...open, ...briefs.filter(isSettled).reverse(), ...pending]) {
    if (shown.size >= room) break
    const missing = [...lineage(brief)].filter((each) => !shown.has(each))
    if (shown.size + missing.length <= room) for (const each of missing) shown.add(each)
  }
  return shown
}

function paint(colour: Colour, text: string): string {
  return text && process.stderr.hasColors() ? styleText(colour, text, { validateStream: false }) : text
}
