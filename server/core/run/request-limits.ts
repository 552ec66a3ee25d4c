/** A run's request together with its attachments. */
export const MAX_REQUEST_BYTES = 10 * 1024 * 1024
export const MAX_ATTACHMENTS = 100
/** Of a node's result, in characters. */
export const MAX_RESULT_LENGTH = 10 * 1024 * 1024
