/** A person's name is what they sign in with and what the record shows, so no two may look alike. */
import { z } from 'zod'

/** Whoever has the owner's token. It is their name, and their id too. */
export const OWNER = 'owner'

export const MIN_PASSWORD_LENGTH = 12
export const MAX_PASSWORD_LENGTH = 128
export const MAX_NAME_LENGTH = 40

/** The record uses these for the owner's token and for what Treeline decides by itself. */
const RESERVED = [OWNER, 'deadline', 'treeline']

const LOOK_ALIKES: [RegExp, string][] = [
  [/[^a-z\d]/g, ''],
  [/0/g, 'o'],
  [/[1i]/g, 'l'],
  [/m/g, 'rn'],
  [/w/g, 'vv'],
]

const withoutAccents = (name: string) => name.normalize('NFD').replace(/(?<=[a-z])[\u0300-\u036f]{1,2}/gi, '')

/** The same for names that differ only in case, accents, spacing, or letters that are easily mistaken. */
export function likenessOf(name: string): string {
  return LOOK_ALIKES.reduce((text, [from, to]) => text.replace(from, to), withoutAccents(name).toLowerCase())
}

/** Other scripts have letters that cannot be told from Latin ones. Brackets would let a name end like a token's. */
const plainName = z
  .string()
  .overwrite((name) => name.normalize('NFC').trim().replace(/\s+/g, ' '))
  .min(1, { error: 'Give a name.', abort: true })
  .max(MAX_NAME_LENGTH, { error: `A name has at most ${MAX_NAME_LENGTH} characters.`, abort: true })
  .refine((name) => /^[a-z\d][\w .'’-]*$/i.test(withoutAccents(name)), {
    error: 'Use the letters A to Z, with or without accents, and digits, spaces, dots or dashes.',
    abort: true,
  })

export const tokenName = plainName

export const personName = plainName.refine(
  (name) => !RESERVED.some((word) => likenessOf(name).includes(likenessOf(word))),
  'A name cannot contain “owner”, “deadline” or “Treeline”, or anything that looks like them.',
)

export const newPassword = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(MAX_PASSWORD_LENGTH, `A password has at most ${MAX_PASSWORD_LENGTH} characters.`)

/** How the record names a person who acted through an API token. */
export function nameWithToken(person: string, token: string): string {
  return `${person} (token ${token})`
}
