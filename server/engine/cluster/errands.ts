/**
 * A run has one writer, so what a person tells a run that is at work goes to its worker. Nothing is kept on the way:
 * the answer comes once the outcome is in the journal, and whoever asks goes on asking until then.
 */
import { randomUUID } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { type ErrorCode, TreelineError } from '@/server/core/treeline-error'
import type { Broadcast } from '../broadcast'
import { type Clock, within } from '../clock'
import type { Command, CrashReport } from '../command'
import { Channel } from './channel'
import type { Job } from './dispatcher'

const ASK_EVERY = 500
const REMEMBER_FOR = 120_000

export type Errand = { job: Job } & (
  | { type: 'command'; runId: string; command: Command }
  | { type: 'stop-eval'; reason: string }
  /** From the worker that has been given the job since. */
  | { type: 'release' }
)

type Reply = { report?: CrashReport } | { code: ErrorCode; message: string }
type Message = { id: string } & ({ errand: Errand } | { reply: Reply | 'under way' })

export class Errands {
  private readonly channel: Channel<Message>
  private readonly asked = new Map<string, (reply: Reply | 'under way') => void>()
  /** So that an errand that is asked again is not done again. */
  private readonly taken = new LRUCache<string, Reply | 'under way'>({ max: 100_000, ttl: REMEMBER_FOR })
  readonly close: () => void

  /** `take` returns nothing for an errand that is not for this process. */
  constructor(
    broadcast: Broadcast,
    private readonly clock: Clock,
    private readonly take?: (errand: Errand) => Promise<CrashReport | undefined> | undefined,
  ) {
    this.channel = new Channel(broadcast, 'errands')
    this.close = this.channel.listen((message) => {
      if ('reply' in message) this.asked.get(message.id)?.(message.reply)
      else void this.hear(message.id, message.errand)
    })
  }

  /** Undefined once `goOn` says no. That is told whether the last asking was heard. */
  async ask(
    errand: Errand,
    goOn: (wasHeard: boolean) => boolean | Promise<boolean>,
  ): Promise<{ report?: CrashReport } | undefined> {
    const id = randomUUID()
    let latest: Reply | 'under way' | undefined
    const answered = new Promise<void>((resolve) => {
      this.asked.set(id, (reply) => {
        if (typeof latest !== 'object') latest = reply
        if (reply !== 'under way') resolve()
      })
    })
    const final = () => (typeof latest === 'object' ? latest : undefined)
    try {
      do {
        latest = final()
        this.channel.send({ id, errand })
        await within(this.clock, ASK_EVERY, answered)
      } while (!final() && (await goOn(latest !== undefined)))
    } finally {
      this.asked.delete(id)
    }
    const reply = final()
    if (reply && 'code' in reply) throw new TreelineError(reply.code, reply.message)
    return reply
  }

  private async hear(id: string, errand: Errand): Promise<void> {
    const earlier = this.taken.get(id)
    const work = earlier ? undefined : this.take?.(errand)
    const answer = (reply: Reply | 'under way') => {
      this.taken.set(id, reply)
      this.channel.send({ id, reply })
    }
    if (earlier || work) answer(earlier ?? 'under way')
    await work?.then(
      (report) => answer({ report }),
      (error) => answer({ code: error instanceof TreelineError ? error.code : 'unavailable', message: error.message }),
    )
  }
}
