import { once } from 'node:events'
import { type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { getTRPCErrorFromUnknown, type TRPCError } from '@trpc/server'
import { nodeHTTPRequestHandler } from '@trpc/server/adapters/node-http'
import { applyWSSHandler } from '@trpc/server/adapters/ws'
import { getHTTPStatusCodeFromError } from '@trpc/server/http'
import { WebSocketServer } from 'ws'
import { refusal, withStatus } from '../api-error'
import type { Context, Services } from '../context'
import { isProtocolPath, serveProtocol } from '../protocols/serve-protocol'
import { appRouter } from '../router'
import type { Access, Pass } from './access'
import { checkBodySize, MAX_BODY_BYTES } from './read-body'
import type { Readiness } from './readiness'
import { sendError } from './replies'
import { serveRest } from './rest'
import { SECURITY_HEADERS } from './security-headers'
import { followLink, JOIN_PATH, signIn } from './sign-in'

const TRPC_PATH = '/api/trpc'

/** Whatever serves the web app. It sees only requests that have been let in. */
export interface Pages {
  request(request: IncomingMessage, response: ServerResponse): Promise<void>
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void
}

export interface Site {
  /** Calls wait for these, so that none finds a run before it has been resumed. */
  services: Promise<Services>
  access: Access
  pages: Pages
  readiness: Readiness
  /** Gets the failures that are Treeline's fault, which callers are told nothing about. */
  onError(error: unknown): void
}

/** The front door: checks each request, then hands it to tRPC, REST, A2A, MCP or the pages. */
export function serveHttp(server: Server, { services, access, pages, readiness, onError }: Site): void {
  const report = ({ error }: { error: TRPCError }) => {
    // tRPC also calls it internal when a client breaks the WebSocket protocol.
    const isClients = String(error.cause && 'code' in error.cause && error.cause.code).startsWith('WS_ERR_')
    if (error.code === 'INTERNAL_SERVER_ERROR' && !isClients) onError(error.cause ?? error)
  }

  async function admit(request: IncomingMessage): Promise<Pass> {
    const pass = await access.admit(request)
    if (!pass) throw refusal('unauthorized', 'Send a valid token as “Authorization: Bearer TOKEN”, or sign in.')
    return pass
  }

  async function contextFor(request: IncomingMessage, { identity, session }: Pass): Promise<Context> {
    // Node 20 takes 25 times as long to build this if a spread comes first.
    return { session, origin: access.addresses.origin(request), ...identity, ...(await services) }
  }

  async function servePage(request: IncomingMessage, response: ServerResponse, url: URL) {
    if (url.pathname === JOIN_PATH) return followLink(request, response, url, access)
    const isSigningIn = request.method === 'POST' || url.searchParams.has('token')
    if (isSigningIn || !(await access.admit(request))) return signIn(request, response, url, access)
    return pages.request(request, response)
  }

  async function route(request: IncomingMessage, response: ServerResponse) {
    if (readiness.answer(request, response)) return
    const url = urlOf(request)
    const isApi = url.pathname.startsWith('/api/')
    access.addresses.checkSource(request, isApi)
    if (!isApi) return servePage(request, response, url)

    const pass = await admit(request)
    const context = await contextFor(request, pass)
    if (response.closed) return
    if (pass.watch) {
      let isMutation = false
      context.onMutation = () => (isMutation = true)
      const stopWatching = pass.watch(() => (isMutation && request.complete) || response.destroy())
      response.once('close', stopWatching)
    }
    checkBodySize(Number(request.headers['content-length'] ?? 0))
    if (isProtocolPath(url.pathname)) return serveProtocol(request, response, { path: url.pathname, context, onError })
    if (!url.pathname.startsWith(`${TRPC_PATH}/`)) return serveRest(request, response, url, context)
    return nodeHTTPRequestHandler({
      router: appRouter,
      req: request,
      res: response,
      path: url.pathname.slice(TRPC_PATH.length + 1),
      createContext: () => context,
      maxBodySize: MAX_BODY_BYTES,
      // Lets a query carry its input in a POST body, away from logs and the limit on a URL's length.
      allowMethodOverride: true,
      onError: report,
    })
  }

  server.on('request', (request, response) => {
    response.setHeaders(SECURITY_HEADERS)
    route(request, response).catch((cause) => {
      if (request.socket.destroyed) return
      const error = withStatus(getTRPCErrorFromUnknown(cause))
      report({ error })
      if (response.headersSent) return response.destroy()
      sendError(response, error)
      request.resume()
    })
  })

  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_BODY_BYTES })
  applyWSSHandler({
    wss: sockets,
    router: appRouter,
    async createContext({ req, res: client }) {
      const pass = await admit(req)
      if (client.readyState !== client.OPEN) throw refusal('bad-input', 'The socket has closed.')
      const stopWatching = pass.watch?.(() => client.terminate())
      if (stopWatching) client.once('close', stopWatching)
      return { ...(await contextFor(req, pass)), drained: (signal) => drained(req.socket, signal) }
    },
    keepAlive: { enabled: true, pongWaitMs: 30_000 },
    onError: report,
  })

  server.on('upgrade', async (request, socket, head) => {
    socket.on('error', () => socket.destroy())
    try {
      access.addresses.checkSource(request, true)
      await Promise.all([admit(request), services])
      if (urlOf(request).pathname !== TRPC_PATH) return pages.upgrade(request, socket, head)
      sockets.handleUpgrade(request, socket, head, (client) => sockets.emit('connection', client, request))
    } catch (cause) {
      const status = getHTTPStatusCodeFromError(getTRPCErrorFromUnknown(cause))
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`)
    }
  })
}

/** A socket that breaks meanwhile ends its subscriptions, so that is no error here. */
async function drained(socket: Duplex, signal: AbortSignal): Promise<void> {
  if (socket.writableNeedDrain) await once(socket, 'drain', { signal }).catch(() => {})
}

function urlOf({ url = '' }: IncomingMessage): URL {
  if (!url.startsWith('/')) throw refusal('bad-input', 'The request must name a path.')
  return new URL(`http://treeline${url}`)
}
