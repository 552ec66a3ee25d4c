import { MEGABYTE } from '../check-size'

/** A run's request together with its attachments. */
export const MAX_REQUEST_BYTES = 10 * MEGABYTE
export const MAX_ATTACHMENTS = 100
/** All that a follow-up is given: the conversation so far, and its attachments with the new ones. */
export const MAX_CONVERSATION_BYTES = 50 * MEGABYTE
/** Of a node's result, in characters. */
export const MAX_RESULT_LENGTH = 10 * MEGABYTE
