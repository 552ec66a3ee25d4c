/** The session that the owner's link begins. It needs no account, so someone who works alone never loads better-auth. */
import { createHmac, timingSafeEqual } from 'node:crypto'
import type { Cookie } from '@/server/engine/accounts'
import { newId } from './random'

const SECONDS = 365 * 24 * 60 * 60
const FORM = /^(owner\.[\da-f]{16}\.(\d{13}))\.([\da-f]{64})$/

const sign = (id: string, secret: string) => createHmac('sha256', secret).update(id).digest()

export function newOwnerCookie(secret: string): Cookie {
  const id = `owner.${newId()}.${Date.now() + SECONDS * 1000}`
  return { value: `${id}.${sign(id, secret).toString('hex')}`, seconds: SECONDS }
}

/** The session's id, unless it is forged, has expired or is a person's. */
export function ownerSessionIn(cookie: string, secret: string): string | undefined {
  const [, id, expiresAt, signature = ''] = FORM.exec(cookie) ?? []
  const isValid = id && timingSafeEqual(Buffer.from(signature, 'hex'), sign(id, secret))
  return isValid && Number(expiresAt) > Date.now() ? id : undefined
}
