/** Two ways in which names can be the same. The database keeps both unique, so a change here needs a migration. */
import unhomoglyph from 'unhomoglyph'

export const PUNCTUATION = String.raw` .'’ʼʻ_\-·・་־׳״`

/** Persian and the scripts of South Asia spell with these. They are invisible elsewhere. */
export const JOINERS = '\u200c\u200d'

const SEPARATORS = new RegExp(`[${PUNCTUATION}]|[${JOINERS}]`, 'gu')

/** Accents, strokes and the optional vowels of Arabic and Hebrew. Other scripts' marks make it another name. */
const ACCENTS = /(?![\u3099\u309a])(?=\p{M})[\p{Script=Inherited}\p{Script=Hebrew}]/gu

/** What Unicode's table leaves apart. It takes a capital I for an l, and case does not count here. */
const ALSO_ALIKE: Record<string, string> = { i: 'l', w: 'vv', π: 'n', ĸ: 'k' }

const bare = (name: string) => name.normalize('NFKD').replace(ACCENTS, '').replace(SEPARATORS, '')

/** The same whatever the case, accents and spacing. A person signs in with any name of their spelling. */
export function spellingOf(name: string): string {
  return bare(name).toLowerCase().toUpperCase()
}

/** The same for names that can be mistaken on a screen, in one script or across two, by Unicode's confusables. */
export function likenessOf(name: string): string {
  // A Greek Ν passes for an N and its small ν for a v, so capitals are looked up before they are made small.
  const shapes = unhomoglyph(unhomoglyph(bare(name)).toLowerCase()).toLowerCase()
  // Some Latin letters pass for an apostrophe. So does the Hebrew yod, which has to count.
  const letters = /\p{Script=Latin}/u.test(name) ? bare(shapes) : shapes.normalize('NFKD').replace(ACCENTS, '')
  return Array.from(letters, (letter) => ALSO_ALIKE[letter] ?? letter).join('')
}
