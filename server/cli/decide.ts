import { parseJson } from '@/server/core/json'
import type { Decision } from '@/server/core/run/escalation'
import { runIdOf } from '@/server/core/run/public-id'
import { refuse } from '@/server/core/treeline-error'
import { connected } from './connect'
import { type FollowOptions, followRun } from './follow-run'
import { note, print, printJson } from './terminal'

interface DecideOptions extends FollowOptions {
  text?: string
  note?: string
  args?: string
  subtasks?: string
  limit?: string[]
  wait?: boolean
}

export async function decide(id: string, given: string, words: string | undefined, options: DecideOptions) {
  const decision = given.toLowerCase()
  const place = decision === 'answer' ? 'text' : 'note'
  if (words !== undefined && options[place] !== undefined) refuse(`Give the ${place} once: in --${place}, or last.`)
  // The procedure checks all of it, and names what is wrong.
  const input = {
    decision,
    text: options.text,
    note: options.note,
    [place]: words ?? options[place],
    args: jsonIn(options, 'args'),
    subtasks: jsonIn(options, 'subtasks'),
    limits: options.limit && Object.fromEntries(options.limit.map(limitIn)),
  } as Decision

  await connected(options, async (connection) => {
    await connection.api.escalations.decide.mutate({ id, ...input })
    const runId = runIdOf(id)
    const news = `Decided: ${decision}.`
    // With no server, only this process can carry the run on.
    if (decision === 'abort' || (connection.url && !options.wait)) {
      return options.json ? printJson({ id, runId, decision }) : print(news)
    }
    note(news)
    await followRun(connection, runId, { ...options, since: id })
  })
}

function jsonIn(options: DecideOptions, flag: 'args' | 'subtasks') {
  const text = options[flag]
  if (text === undefined) return undefined
  return parseJson(text) ?? refuse(`--${flag} must be JSON. Put single quotes round it.`)
}

function limitIn(text: string): string[] {
  return (
    /^([^=]+)=(.+)$/.exec(text)?.slice(1) ?? refuse(`--limit takes a name and an amount, such as cost=10 or time=1h.`)
  )
}
