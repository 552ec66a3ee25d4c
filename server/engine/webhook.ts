import type { ListedEscalation } from './catalog'

/** Tells one address, which only the operator sets, of each escalation that opens. */
export interface Webhook {
  status(): Promise<WebhookStatus>
  /** Returns the new signing secret, which is never shown again. */
  save(url: string): Promise<{ secret: string }>
  remove(): Promise<void>
  /** Sends a message that stands for no escalation. */
  test(): Promise<Delivery>
}

export interface WebhookStatus {
  /** Only its host is told, since the rest of such an address is its password. */
  target?: { host: string; source: 'environment' | 'settings'; publicUrl?: string }
  /** Why nothing can be sent, and the fix. */
  problem?: string
  /** Open escalations whose message has yet to be accepted. */
  unsent: number
  last?: Delivery
}

export interface Delivery {
  at: number
  /** Absent if it was accepted. */
  problem?: string
}

/** An escalation is put in the outbox by the commit that opens it, and taken out by the one that closes it. */
export interface Outbox {
  /** The one that is due soonest. */
  next(): Promise<{ escalation: ListedEscalation; dueAt: number; failures: number } | undefined>
  /** Puts it off until `retryAt`, if it is still due at `dueAt`. Of several servers that try, one is told true. */
  take(id: string, dueAt: number, retryAt: number): Promise<boolean>
  sent(id: string): Promise<void>
  failed(id: string, retryAt: number): Promise<void>
  retryAllNow(): Promise<void>
  count(): Promise<number>
}
