/** Everyone may know which models and tools there are. Where they lead, and how they are set up, is an owner's affair. */
import type { ConnectionList } from '@/server/engine/connections'
import type { ListedToolConnection, ToolConnectionList } from '@/server/engine/tool-connections'
import type { Context } from './context'
import { can } from './trpc'

export function providersFor(context: Context): ConnectionList {
  const whole = context.connections.list()
  if (can(context, 'manage')) return whole
  const providers = whole.providers.map(({ baseUrl, ...provider }) => provider)
  return { ...whole, providers, configFile: undefined }
}

export function toolsFor(context: Context): ToolConnectionList {
  const whole = context.tools.list()
  return can(context, 'manage') ? whole : { connections: whole.connections.map((each) => toolFor(context, each)) }
}

export function toolFor(context: Context, connection: ListedToolConnection): ListedToolConnection {
  if (can(context, 'manage') || connection.source === 'sample') return connection
  return { ...connection, summary: '', draft: undefined, policyLock: undefined }
}
