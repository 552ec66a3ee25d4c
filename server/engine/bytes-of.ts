import type { Attachment } from '@/server/core/run/model-call'

/** The size of a text with its attachments, as a person would count it: not in base64. */
export function bytesOf(text: string, attachments: readonly Attachment[] = []): number {
  return attachments.reduce((bytes, { data }) => bytes + Buffer.byteLength(data, 'base64'), Buffer.byteLength(text))
}
