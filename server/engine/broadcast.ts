/** The most bytes in a message. PostgreSQL's NOTIFY takes a little more. */
export const MAX_MESSAGE_BYTES = 7800

/**
 * Tells every process that shares the database, this one included. A message is a hint and is not stored: what it is
 * about must be in the database first. Those from one process arrive in order.
 */
export interface Broadcast {
  /** Never waits or fails. */
  send(topic: string, message?: string): void
  /** `hear` gets undefined when messages may have been missed, or when one was sent with no text. Returns how to stop. */
  listen(topic: string, hear: (message?: string) => void): () => void
}
