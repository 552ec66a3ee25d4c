import { randomBytes } from 'node:crypto'
import { type Broadcast, MAX_MESSAGE_BYTES } from '../broadcast'

const PIECE_LENGTH = MAX_MESSAGE_BYTES - 50

/** One topic of the broadcast, for JSON of any size. As there, a message can be lost. */
export class Channel<Message> {
  private readonly sender = randomBytes(6).toString('hex')

  constructor(
    private readonly broadcast: Broadcast,
    private readonly topic: string,
  ) {}

  send(message: Message): void {
    const text = Buffer.from(JSON.stringify(message)).toString('base64')
    for (let from = 0; from < text.length; from += PIECE_LENGTH) {
      this.broadcast.send(this.topic, [this.sender, from, text.length, text.slice(from, from + PIECE_LENGTH)].join())
    }
  }

  /** Hears the other ends only. Returns how to stop. */
  listen(hear: (message: Message) => void, onMissed?: () => void): () => void {
    const unfinished = new Map<string, string>()
    return this.broadcast.listen(this.topic, (piece) => {
      if (piece === undefined) return onMissed?.()
      const [sender = '', from, length, part] = piece.split(',')
      const before = from === '0' ? '' : (unfinished.get(sender) ?? '')
      unfinished.delete(sender)
      if (sender === this.sender || before.length !== Number(from)) return
      const text = before + part
      if (text.length < Number(length)) unfinished.set(sender, text)
      else hear(JSON.parse(Buffer.from(text, 'base64').toString()))
    })
  }
}
