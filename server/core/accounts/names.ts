/** Whoever has the owner's token. It is their name, and their id too. */
export const OWNER = 'owner'

export const MIN_PASSWORD_LENGTH = 12
export const MAX_PASSWORD_LENGTH = 128
export const MAX_NAME_LENGTH = 40

/** No right name or password is this long. Normalising a longer text can take time in the square of its length. */
export const MAX_TYPED_LENGTH = 1000

/** How the record names a person who acted through an API token. */
export function nameWithToken(person: string, token: string): string {
  return `${person} (token ${token})`
}
