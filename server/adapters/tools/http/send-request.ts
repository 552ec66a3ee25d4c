import { StringDecoder } from 'node:string_decoder'
import type { Dispatcher } from 'undici'
import { MAX_OUTPUT_LENGTH } from '../tool-source'
import type { HttpRequest } from './build-request'

export interface Reply {
  status: number
  headers: Record<string, string | string[] | undefined>
  body: string
}

/** How far a request got. It can have both a reply and an error, if the body broke off. */
export interface Progress {
  /** False only if not a byte of it has left, or ever will. */
  sent: boolean
  reply?: Reply
  error?: NodeJS.ErrnoException
}

/** Read past the longest output, so that a secret which lies across its end is still found and hidden. */
const OVERREAD = 10_000

/** Sends it once, and follows no redirect. */
export function sendRequest(
  dispatcher: Dispatcher,
  request: HttpRequest,
  signal: AbortSignal,
  maxLength = MAX_OUTPUT_LENGTH,
): Promise<Progress> {
  const { url, ...message } = request
  return new Promise((resolve) => {
    const progress: Progress = { sent: false }
    const decoder = new StringDecoder()
    let inFlight: Dispatcher.DispatchController | undefined
    const end = (error?: Error) => {
      signal.removeEventListener('abort', stop)
      resolve({ ...progress, error })
    }
    const stop = () => {
      end(signal.reason)
      inFlight?.abort(signal.reason)
    }
    if (signal.aborted) return stop()
    signal.addEventListener('abort', stop)

    // A kept connection can close just as a request is put on it, and then nobody knows whether that arrived.
    const once = { reset: true, idempotent: false }
    dispatcher.dispatch(
      { ...message, ...once, origin: url.origin, path: url.pathname + url.search },
      {
        // Called when there is a connection, just before the first byte is written.
        onRequestStart(controller) {
          if (signal.aborted) return controller.abort(signal.reason)
          inFlight = controller
          progress.sent = true
        },
        onResponseStart(_, status, headers) {
          if (status >= 200) progress.reply = { status, headers, body: '' }
        },
        onResponseData(controller, chunk) {
          if (!progress.reply) return
          progress.reply.body += decoder.write(chunk)
          if (progress.reply.body.length <= maxLength + OVERREAD) return
          progress.reply.body += '\n[Cut: the rest was not read.]'
          end()
          controller.abort(new Error('Enough has been read.'))
        },
        onResponseEnd: () => end(),
        onResponseError: (_, error) => end(error),
      },
    )
  })
}
