import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Setup, StartContender } from './contender'
import { MeasuredProcess } from './measured-process'

/** Given only for a run that is watched. It must hear the text of every node as it is written. */
export type OnText = (text: string) => void
type Run = (task: string, onText?: OnText) => Promise<string>

interface PeerOptions {
  /** Whether it is given a SQLite file. */
  stores?: boolean
  /** For a peer that can be set up with or without recovery from a crash. */
  recovers?: boolean
}

/** The default export of a file in `peers/`: it builds the tree, and returns the function that runs it. */
export type Peer = (setup: Setup & PeerOptions & { database?: string }) => Run | Promise<Run>

/** Mastra would otherwise report its use and look for news of providers, and LangGraph warn of its own listeners. */
const QUIET = { MASTRA_TELEMETRY_DISABLED: '1', MASTRA_OFFLINE: '1', NODE_NO_WARNINGS: '1' }

/** A peer is a library, so it is called inside its process, with no server in between. */
export function startPeer(name: string, options: PeerOptions = {}): StartContender {
  return async (setup) => {
    const database = options.stores ? join(setup.folder, 'peer.db') : undefined
    const host = fileURLToPath(new URL('peer-host.js', import.meta.url))
    const args = [name, JSON.stringify({ ...setup, ...options, database })]
    const process = new MeasuredProcess(host, args, setup.folder, QUIET)
    await process.ready()
    return { process, database, run: (task) => process.ask('run', task) }
  }
}
