import type { IncomingMessage, ServerResponse } from 'node:http'
import { refusal } from '../api-error'
import type { Context } from '../context'
import { hangUpOf } from '../http/replies'
import { savedTree } from '../saved-tree'
import { demand } from '../trpc'
import { ServedTree } from './served-tree'

const ROUTE = /^\/api\/(a2a|mcp)\/([^/]+)(.*)$/

export function isProtocolPath(path: string): boolean {
  return ROUTE.test(path)
}

/** Serves a saved tree as an A2A agent or as an MCP tool. Each SDK is loaded with its first request. */
export async function serveProtocol(
  request: IncomingMessage,
  response: ServerResponse,
  { path, context, onError }: { path: string; context: Context; onError(error: unknown): void },
): Promise<void> {
  demand(context, 'build')
  const [, protocol, treeId = '', rest = ''] = ROUTE.exec(path) ?? []
  const wantsCard = protocol === 'a2a' && rest === '/.well-known/agent-card.json'
  if (!wantsCard && rest.length > 1) throw refusal('not-found', `There is no route ${path}.`)
  const method = wantsCard ? 'GET' : 'POST'
  if (request.method !== method) {
    response.setHeader('allow', method)
    throw refusal('wrong-method', `${path} takes ${method}, not ${request.method}.`)
  }

  const serving = { context, origin: context.origin, signal: hangUpOf(response), onError }
  const tree = new ServedTree(await savedTree(context.trees, treeId), serving)
  if (protocol === 'mcp') return (await import('./serve-mcp')).serveMcp(request, response, tree)
  const { sendCard, serveA2a } = await import('./serve-a2a')
  return wantsCard ? sendCard(response, tree) : serveA2a(request, response, tree)
}
