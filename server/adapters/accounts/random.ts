import { createHash, randomBytes } from 'node:crypto'

export const newId = () => randomBytes(8).toString('hex')

export const newSecret = () => randomBytes(24).toString('hex')

/** What is stored of a secret. It is random, so a quick hash is enough. */
export const digestOf = (secret: string) => createHash('sha256').update(secret).digest('base64url')
