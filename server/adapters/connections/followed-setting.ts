import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import type { Broadcast } from '@/server/engine/broadcast'
import type { SettingsStore } from '@/server/engine/connections'

/** A process can die between saving and telling the others, and nobody would know that a message was missed. */
const LOOK_AGAIN = 10_000
const RETRY = 250

export interface SettingsHome {
  settings: SettingsStore
  /** Only on a cluster, where other processes change the settings too. */
  broadcast?: Broadcast
}

/** One value of Settings, kept in memory and in step with the database, whichever process changes it. */
export class FollowedSetting<Value> {
  private text?: string
  private readonly inTurn = pLimit(1)
  private queuedRead?: Promise<void>
  private stopFollowing?: () => void

  /** `adopt` is given each new value, one at a time. */
  constructor(
    private readonly home: SettingsHome,
    private readonly key: string,
    private readonly adopt: (value: Value) => Promise<void>,
  ) {}

  async open(): Promise<void> {
    const { broadcast } = this.home
    if (broadcast) {
      // A read that fails is made again at the next look.
      const look = () => void this.readSoon().catch(() => {})
      const stopListening = broadcast.listen('setting', (key = this.key) => key === this.key && look())
      const timer = setInterval(look, LOOK_AGAIN).unref()
      this.stopFollowing = () => {
        stopListening()
        clearInterval(timer)
      }
    }
    await this.readSoon()
  }

  /** `edit` works from what was last adopted. If another process saves meanwhile, it is called again. */
  change(edit: () => Value | Promise<Value>): Promise<void> {
    const { settings, broadcast } = this.home
    return this.inTurn(async () => {
      for (;;) {
        await this.read()
        const text = JSON.stringify(await edit())
        if (!(await settings.replace(this.key, this.text, text))) continue
        broadcast?.send('setting', this.key)
        return this.take(text)
      }
    })
  }

  /** Resolves once all that was saved before now has been adopted, however long the database is away. */
  async refresh(): Promise<void> {
    while (this.stopFollowing) {
      try {
        return await this.readSoon()
      } catch {
        await sleep(RETRY)
      }
    }
  }

  async close(): Promise<void> {
    this.stopFollowing?.()
    this.stopFollowing = undefined
    await this.inTurn(() => {})
  }

  /** Callers share a read that has yet to begin. One that has begun may be too old for them. */
  private readSoon(): Promise<void> {
    this.queuedRead ??= this.inTurn(() => {
      this.queuedRead = undefined
      return this.read()
    })
    return this.queuedRead
  }

  private async read(): Promise<void> {
    await this.take(await this.home.settings.get(this.key))
  }

  private async take(text: string | undefined): Promise<void> {
    if (text !== undefined && text !== this.text) await this.adopt(JSON.parse(text))
    this.text = text
  }
}
