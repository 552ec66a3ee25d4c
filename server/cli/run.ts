import { existsSync } from 'node:fs'
import { MAX_REQUEST_BYTES } from '@/server/core/run/request-limits'
import { readAttachment } from './attachments'
import { type Connection, connected } from './connect'
import { type FollowOptions, followRun } from './follow-run'
import { readText } from './read-input'
import { findTree } from './saved-trees'
import { note } from './terminal'
import { readTreeToRun } from './tree-file'

interface RunOptions extends FollowOptions {
  rehearse?: boolean
  attach?: string[]
}

/** Under npx one Ctrl-C can arrive twice, from the terminal and passed on, within this many milliseconds. */
const SIGNAL_ECHO = 2000

export async function run(tree: string, given: string, options: RunOptions): Promise<void> {
  const file = isFile(tree) ? await readTreeToRun(tree) : undefined
  const request = given === '-' ? await readText(given, MAX_REQUEST_BYTES) : given
  const attachments = options.attach && (await Promise.all(options.attach.map(readAttachment)))

  await connected(options, async (connection) => {
    const source = file ? { yaml: file.yaml } : await savedTree(connection, tree)
    const cancel = watchForInterrupt()
    const order = { ...source, request, attachments, rehearse: options.rehearse }
    const { id } = await connection.api.runs.start.mutate(order)
    const name = `${options.rehearse ? 'Rehearsal' : 'Run'} ${id}`
    note(connection.url ? `${name}: ${connection.url}/runs/${id}` : name)
    await followRun(connection, id, { ...options, cancel })
  })
}

/** A mistyped path must be reported as one, and never run a saved tree in its place. */
function isFile(tree: string): boolean {
  return /^-$|[/\\.]/.test(tree) || existsSync(tree)
}

async function savedTree({ api }: Connection, wanted: string) {
  const { id, name, revision } = findTree((await api.trees.list.query()).trees, wanted)
  note(`Using the saved tree ${name}, at revision ${revision}.`)
  return { treeId: id, revision }
}

/** The first Ctrl-C is taken as a wish to cancel. A later one ends the process, as usual. */
export function watchForInterrupt(): AbortSignal {
  const interrupt = new AbortController()
  function onSignal(signal: NodeJS.Signals) {
    // In a terminal the line would land in the midst of the tree.
    if (!interrupt.signal.aborted && !process.stderr.isTTY) note('Cancelling…')
    interrupt.abort()
    setTimeout(() => process.off(signal, onSignal), SIGNAL_ECHO).unref()
  }
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal)
  return interrupt.signal
}
