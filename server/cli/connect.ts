import { setTimeout as sleep } from 'node:timers/promises'
import { createTRPCClient, httpLink, localLink, type TRPCClient, TRPCClientError } from '@trpc/client'
import type { AppRouter } from '@/server/api/router'
import { type ErrorCode, TreelineError } from '@/server/core/treeline-error'
import { THE_OWNER } from '@/server/engine/accounts'
import type { CommonOptions } from './common-options'
import { DataFolder } from './data-folder'
import { systemReason } from './system-reason'
import { note } from './terminal'

const CODE_OF_STATUS: Record<number, ErrorCode> = {
  400: 'bad-input',
  403: 'bad-input',
  404: 'not-found',
  409: 'conflict',
  413: 'too-large',
}

/** About three seconds: enough for a short command with another data folder to end. */
const DATABASE_TRIES = 10

export interface Connection {
  api: TRPCClient<AppRouter>
  /** The server's address. Absent when the procedures run in this process. */
  url?: string
  close(): Promise<void>
}

/** Reaches the procedures: at `--url`, or on the server that holds the data folder, or else in this process. */
async function connect(options: CommonOptions): Promise<Connection> {
  const folder = new DataFolder(options.data)
  if (options.url !== undefined) {
    const url = originOf(options.url)
    // People paste the sign-in link.
    const token = new URL(options.url).searchParams.get('token') || tokenFor(url, folder)
    // A header cannot hold these.
    if (/[^ -ÿ]/.test(token)) {
      throw new TreelineError('bad-input', 'The token has a stray character, such as a curly quote. Copy it again.')
    }
    return overHttp(url, token, options)
  }
  return throughFolder(folder, options)
}

/** Waits for as long as another command has the folder. Whoever has only the database may never let it go. */
async function throughFolder(folder: DataFolder, options: CommonOptions): Promise<Connection> {
  let hasWaited = false
  for (let refusals = 0; refusals < DATABASE_TRIES; await sleep(250)) {
    const server = folder.server()
    if (server && (await answers(server.url))) return overHttp(server.url, server.token, options)
    const connection = await inThisProcess(folder, options.config)
    if (connection) return connection
    refusals = process.env.DATABASE_URL?.trim() && (await isFree(folder)) ? refusals + 1 : 0
    if (refusals > 0 || hasWaited) continue
    note(`Waiting for another Treeline command to finish with ${folder.path}`)
    hasWaited = true
  }
  const advice = process.env.TEMPORAL_ADDRESS?.trim()
    ? 'A Treeline without TEMPORAL_ADDRESS has it to itself. Go through that server with --url, or stop it.'
    : 'Go through its server with --url. If it is a cluster, you can instead set TEMPORAL_ADDRESS and TREELINE_SECRET_KEY as its servers do.'
  throw new TreelineError('conflict', `The database in DATABASE_URL is in use, so nothing was done. ${advice}`)
}

async function isFree(folder: DataFolder): Promise<boolean> {
  const unlock = await (await import('@/server/adapters/store/folder-lock')).lockFolder(folder.path)
  await unlock?.()
  return unlock !== undefined
}

/** Does some work on a connection, and closes it. */
export async function connected<T>(options: CommonOptions, work: (connection: Connection) => Promise<T>): Promise<T> {
  const connection = await connect(options)
  try {
    return await work(connection)
  } catch (error) {
    throw unwrap(error)
  } finally {
    await connection.close()
  }
}

function originOf(given: string): string {
  const url = URL.parse(given)
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url.origin
  throw new TreelineError('bad-input', `--url must be an address such as http://127.0.0.1:4200, not “${given}”.`)
}

/** The data folder's token goes only to the server that holds that folder. */
function tokenFor(url: string, folder: DataFolder): string {
  const server = folder.server()
  const token = process.env.TREELINE_TOKEN?.trim() || (server?.url === url && server.token)
  if (!token) throw new TreelineError('bad-input', `Set TREELINE_TOKEN to the token of the server at ${url}.`)
  return token
}

function answers(url: string): Promise<boolean> {
  return fetch(`${url}/healthz`).then(
    (response) => response.ok,
    () => false,
  )
}

function overHttp(url: string, token: string, { config }: CommonOptions): Connection {
  if (config) note(`The server at ${url} uses its own connections, not those in ${config}.`)
  const link = httpLink({
    url: `${url}/api/trpc`,
    headers: { authorization: `Bearer ${token}` },
    async fetch(input, init) {
      const response = await fetch(input, init).catch((error) => {
        throw new TreelineError('unavailable', `Cannot reach the server at ${url}: ${systemReason(error.cause)}.`)
      })
      if (response.status === 401) {
        throw new TreelineError('bad-input', `The server at ${url} refused the token. Check TREELINE_TOKEN.`)
      }
      const body = await response.json().catch(() => undefined)
      if (body?.result || body?.error?.data) return { ok: response.ok, json: async () => body }
      // No procedure answered: a proxy did, or another program, or the check on Host.
      const advice = body?.error?.message ?? 'Check the address, and any proxy in front of it.'
      throw new TreelineError(
        'unavailable',
        `The server at ${url} answered HTTP ${response.status}, with no result. ${advice}`,
      )
    },
  })
  return { api: createTRPCClient<AppRouter>({ links: [link] }), url, close: async () => {} }
}

async function inThisProcess(folder: DataFolder, configFile?: string): Promise<Connection | undefined> {
  const [{ openServices }, { appRouter }, { logError }] = await Promise.all([
    import('./open-services'),
    import('@/server/api/router'),
    import('./log'),
  ])
  const opened = await openServices(folder, { config: configFile })
  if (!opened) return undefined
  const link = localLink({
    router: appRouter,
    createContext: async () => ({ ...opened.services, ...THE_OWNER, origin: '' }),
    onError: ({ error }) => {
      if (error.code === 'INTERNAL_SERVER_ERROR') logError(error.cause)
    },
  })
  return { api: createTRPCClient<AppRouter>({ links: [link] }), close: opened.close }
}

/** A procedure's refusal, as the error that it was before it crossed the wire. */
export function unwrap(error: unknown): unknown {
  if (!(error instanceof TRPCClientError)) return error
  if (error.cause instanceof TreelineError) return error.cause
  return new TreelineError(CODE_OF_STATUS[error.data?.httpStatus] ?? 'unavailable', error.message)
}
