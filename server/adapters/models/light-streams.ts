import { TransformStream } from 'web-streams-polyfill'

// What the provider packages get in place of Node's web streams, when `prepareSource` bundles them. They pass each
// chunk of a reply through four streams, and with Node's own that nearly doubles the CPU that the chunk takes.

export { ReadableStream, TransformStream } from 'web-streams-polyfill'

/** The polyfill has none, and cannot pipe through Node's. */
export class TextDecoderStream extends TransformStream<Uint8Array, string> {
  constructor() {
    const decoder = new TextDecoder()
    super({ transform: (bytes, text) => text.enqueue(decoder.decode(bytes, { stream: true })) })
  }
}
