import type { IncomingMessage } from 'node:http'
import { checkSize, MEGABYTE } from '@/server/core/check-size'
import { isJsonObject, type JsonObject } from '@/server/core/json'
import { TreelineError } from '@/server/core/treeline-error'

/** Room for the largest tree and the largest request together, once they are spelt as JSON and base64. */
export const MAX_BODY_BYTES = 32 * MEGABYTE

const MAX_FORM_BYTES = 128 * 1024

const utf8 = new TextDecoder('utf-8', { fatal: true })

export function checkBodySize(bytes: number): void {
  checkSize('The body', bytes, MAX_BODY_BYTES)
}

/** The body is JSON whatever its content type says, so that a plain `curl -d` works. */
export async function readBody(request: IncomingMessage): Promise<JsonObject> {
  const bytes = await readBytes(request, MAX_BODY_BYTES)
  if (bytes.length === 0) return {}

  let body: unknown
  try {
    body = JSON.parse(utf8.decode(bytes))
  } catch (error) {
    throw new TreelineError('bad-input', `The body is not valid JSON in UTF-8: ${(error as Error).message}`)
  }
  if (!isJsonObject(body)) throw new TreelineError('bad-input', 'The body must be a JSON object.')
  return body
}

export async function readForm(request: IncomingMessage): Promise<URLSearchParams> {
  return new URLSearchParams(String(await readBytes(request, MAX_FORM_BYTES)))
}

async function readBytes(request: IncomingMessage, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  // The connection has to outlive a refusal, or the client would never read it.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length
    checkSize('The body', size, limit)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}
