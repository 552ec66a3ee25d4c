import { randomUUID } from 'node:crypto'
import type { Dispatcher } from 'undici'
import { HOUR } from '@/server/core/overview/periods'
import { TreelineError } from '@/server/core/treeline-error'
import { type Clock, sleep } from '@/server/engine/clock'
import type { Delivery, Outbox, Webhook, WebhookStatus } from '@/server/engine/webhook'
import type { SettingsHome } from '../connections/followed-setting'
import { SecretBox, type SecretBoxOptions } from '../connections/secret-box'
import { openDispatcher } from '../models/dispatcher'
import { newSecret, postSigned, TIMEOUT } from './post-signed'
import { escalationMessage, testMessage } from './slack-message'
import { SavedTarget, type Target, targetIn } from './webhook-target'

const FIRST_RETRY = 5000
/** Between two looks at the outbox. Slack takes one message a second. */
const PACE = 1000
/** For how long the other servers leave a message to the one that took it. */
const LEASE = TIMEOUT + 5000
const LAST_DELIVERY = 'webhook-last'

interface SenderOptions extends SecretBoxOptions, SettingsHome {
  outbox: Outbox
  clock: Clock
  onError(error: unknown): void
}

/**
 * Empties the outbox, one message at a time. A message leaves it only once it has been accepted, so after a death it
 * may be sent twice, with the same `webhook-id`, but is never lost. With no target, this costs a run nothing.
 * Each server of a cluster sends, and takes a message before it does so.
 */
export class WebhookSender implements Webhook {
  private readonly fromEnvironment: Target | undefined
  private readonly saved: SavedTarget
  private readonly dispatcher: Dispatcher
  private nap = new AbortController()
  private isClosed = false
  private sending?: Promise<void>
  private publicUrl = ''

  constructor(private readonly options: SenderOptions) {
    this.fromEnvironment = targetIn(options.env)
    this.saved = new SavedTarget(options.settings, new SecretBox(options))
    this.dispatcher = openDispatcher(options.env)
  }

  /** Links lead to `publicUrl`, unless the operator has given another. */
  start(publicUrl: string): void {
    this.publicUrl = publicUrl
    this.sending = this.keepSending()
  }

  async status(): Promise<WebhookStatus> {
    const { target, problem } = await this.target()
    if (!target) return { problem, unsent: 0 }
    const { url, source } = target
    const unsent = await this.options.outbox.count()
    const last = JSON.parse((await this.options.settings.get(LAST_DELIVERY)) ?? 'null') ?? undefined
    return { target: { host: new URL(url).host, source, publicUrl: this.publicUrl }, unsent, last }
  }

  async save(url: string): Promise<{ secret: string }> {
    const secret = newSecret()
    await this.change({ url, secret, source: 'settings' })
    return { secret }
  }

  remove(): Promise<void> {
    return this.change(undefined)
  }

  async test(): Promise<Delivery> {
    const { target, problem = 'No webhook is set.' } = await this.target()
    if (!target) throw new TreelineError('conflict', problem)
    const { delivery } = await this.post(target, `test-${randomUUID()}`, testMessage(this.publicUrl))
    return delivery
  }

  async close(): Promise<void> {
    this.isClosed = true
    this.nap.abort()
    await this.dispatcher.destroy()
    await this.sending
  }

  private async target(): ReturnType<SavedTarget['read']> {
    return this.fromEnvironment ? { target: this.fromEnvironment } : this.saved.read()
  }

  private async change(target: Target | undefined): Promise<void> {
    if (this.fromEnvironment) {
      throw new TreelineError('conflict', 'TREELINE_WEBHOOK_URL sets the webhook. Change it, then restart Treeline.')
    }
    await this.saved.write(target)
    await this.options.outbox.retryAllNow()
    await this.options.settings.set(LAST_DELIVERY, 'null')
    this.nap.abort()
  }

  private async keepSending(): Promise<void> {
    while (!this.isClosed) {
      this.nap = new AbortController()
      const pause = await this.sendNext().catch(this.options.onError)
      await sleep(this.options.clock, pause ?? FIRST_RETRY, this.nap.signal)
    }
  }

  /** Returns how long to wait before the next. */
  private async sendNext(): Promise<number> {
    const { outbox, clock, broadcast: isCluster } = this.options
    const { target } = await this.target()
    // Another server may be given one.
    if (!target) return isCluster ? PACE : HOUR
    const next = await outbox.next()
    if (!next || next.dueAt > clock.now()) return PACE

    const { escalation, dueAt, failures } = next
    if (isCluster && !(await outbox.take(escalation.id, dueAt, clock.now() + LEASE))) return PACE
    const message = escalationMessage(escalation, this.publicUrl)
    const { delivery, retryAfter } = await this.post(target, escalation.id, message)
    if (!delivery.problem) await outbox.sent(escalation.id)
    else if (!this.isClosed)
      await outbox.failed(escalation.id, clock.now() + Math.min(FIRST_RETRY * 2 ** failures, HOUR))
    return Math.min(Math.max(retryAfter ?? 0, PACE), HOUR)
  }

  private async post(target: Target, id: string, message: object) {
    const at = this.options.clock.now()
    const { problem, retryAfter } = await postSigned(target, { id, at, message }, this.dispatcher)
    const delivery: Delivery = { at, problem }
    if (!this.isClosed)
      await this.options.settings.set(LAST_DELIVERY, JSON.stringify(delivery)).catch(this.options.onError)
    return { delivery, retryAfter }
  }
}
