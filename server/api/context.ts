import type { Accounts, Identity } from '@/server/engine/accounts'
import type { Catalog } from '@/server/engine/catalog'
import type { ClusterStatus } from '@/server/engine/cluster/cluster-status'
import type { Connections } from '@/server/engine/connections'
import type { Engine } from '@/server/engine/engine'
import type { CaseStore } from '@/server/engine/evals/eval-store'
import type { Evals } from '@/server/engine/evals/evals'
import type { Journal } from '@/server/engine/journal'
import type { Retention } from '@/server/engine/retention'
import type { Room } from '@/server/engine/room'
import type { ToolConnections } from '@/server/engine/tool-connections'
import type { TreeStore } from '@/server/engine/tree-store'
import type { Webhook } from '@/server/engine/webhook'

/** What the procedures work with. */
export interface Services {
  accounts: Accounts
  engine: Engine
  clusterStatus(): Promise<ClusterStatus>
  journal: Journal
  catalog: Catalog
  retention: Retention
  room: Room
  webhook: Webhook
  trees: TreeStore
  evals: Evals
  cases: CaseStore
  connections: Connections
  tools: ToolConnections
}

export interface Context extends Services, Identity {
  /** Where links lead. Empty for a command that runs with no server. */
  origin: string
  /** Absent unless the caller is a browser. */
  session?: { end(): Promise<void>; changePassword(current: string, next: string): Promise<boolean> }
  /** Tells the connection that it carries a change, whose reply is owed even if that change signs the caller out. */
  onMutation?(): void
  /** On a WebSocket, where tRPC queues all that a subscription yields: resolves once the client is ready for more. */
  drained?(signal: AbortSignal): Promise<void>
}
