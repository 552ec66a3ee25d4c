import { createServer } from 'node:http'
import { hostname } from 'node:os'
import { Access } from '@/server/api/http/access'
import { Addresses } from '@/server/api/http/addresses'
import { Readiness } from '@/server/api/http/readiness'
import { serveHttp } from '@/server/api/http/serve-http'
import { TreelineError } from '@/server/core/treeline-error'
import { version } from '../../package.json'
import { boundHeapGrowth } from './bound-heap'
import { closeGently } from './close-gently'
import { clusterToken } from './cluster-token'
import type { LastingOptions } from './common-options'
import { DataFolder, newToken } from './data-folder'
import { listen } from './listen'
import { log, logError, startLog } from './log'
import { logRequests } from './log-activity'
import { nextPages } from './next-pages'
import { openServices } from './open-services'
import { stopOnSignal } from './stop-on-signal'
import { print, printJson } from './terminal'

const SAFE_TOKEN_LENGTH = 20

interface ServeOptions extends LastingOptions {
  port: number
  host: string
  allowHost?: string[]
  publicUrl?: string
  dev?: boolean
}

export async function serve(options: ServeOptions): Promise<void> {
  startLog(options.logLevel)
  const folder = new DataFolder(options.data)
  const givenToken = process.env.TEMPORAL_ADDRESS?.trim()
    ? clusterToken(process.env)
    : process.env.TREELINE_TOKEN?.trim()
  const opened = await openServices(folder, options)
  if (!opened) throw folderIsHeld(folder)

  // Longer than clients and proxies keep an idle connection, so that they never send on one that is closing.
  const server = createServer({ keepAliveTimeout: 75_000 })
  const closeServer = closeGently(server)
  logRequests(server)
  const readiness = new Readiness(opened.checkDatabase, logError)
  async function close() {
    readiness.stopping()
    await closeServer()
    await opened?.close()
  }

  try {
    const { room } = opened.services
    const token = givenToken || (await room.withReserve(() => folder.ownerToken()))
    const commandToken = newToken()
    const { url, port, exposed } = await listen(server, options.host, options.port)
    const hosts = [options.host, ...(options.allowHost ?? []), ...(exposed ? [hostname()] : [])]
    await room.withReserve(() => folder.announce({ url, token: commandToken, pid: process.pid }))

    // Only now is it certain that the runs will have a server.
    const services = Promise.all([opened.services.engine.recover(), opened.services.evals.recover()]).then(
      () => opened.services,
    )
    const addresses = new Addresses(hosts, options.publicUrl)
    const access = new Access({ token, commandToken, addresses, accounts: opened.services.accounts })
    const pages = nextPages(options.dev ?? false, new URL(url).hostname, port)
    serveHttp(server, { services, access, pages, readiness, onError: logError })
    await services
    opened.startChores(options.publicUrl || url)
    readiness.started()
    boundHeapGrowth()

    stopOnSignal(() => {
      readiness.stopping()
      return opened.drain()
    }, close)
    log.info({ version, url, data: folder.path }, 'server started')

    const signIn = `${options.publicUrl || url}/?token=${encodeURIComponent(token)}`
    if ((exposed || options.publicUrl) && token.length < SAFE_TOKEN_LENGTH)
      log.warn('TREELINE_TOKEN is short enough to guess from many addresses. Make one with: openssl rand -hex 24')
    if (exposed && !options.publicUrl?.startsWith('https:'))
      log.warn(`Other machines can reach ${options.host}:${port}, unencrypted. Put a TLS proxy in front of it.`)
    if (options.json) printJson({ url, signIn, data: folder.path })
    else print(`Treeline is ready. Open this link to sign in:\n\n  ${signIn}\n\nIts data is in ${folder.path}`)
  } catch (error) {
    await close()
    throw error
  }
}

function folderIsHeld(folder: DataFolder): TreelineError {
  const server = folder.server()
  if (!server && process.env.DATABASE_URL) {
    const advice = 'Stop it, or set TEMPORAL_ADDRESS for both, so that they share it.'
    return new TreelineError(
      'conflict',
      `Another Treeline process is using the database in DATABASE_URL, or the data folder. ${advice}`,
    )
  }
  const message = server
    ? `Treeline is already serving the data folder ${folder.path} at ${server.url} (process ${server.pid}). Use that server,`
    : `Another Treeline command is using the data folder ${folder.path}. Wait for it to end,`
  return new TreelineError('conflict', `${message} or choose another folder with --data.`)
}
