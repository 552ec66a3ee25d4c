/** A person's name is what they sign in with and what the record shows, so none may pass for another. */
import { z } from 'zod'
import { JOINERS, likenessOf, PUNCTUATION } from './likeness'
import { MAX_NAME_LENGTH, MAX_TYPED_LENGTH, OWNER } from './names'

/** The record uses these for the owner's token and for what Treeline decides by itself. */
const RESERVED = [OWNER, 'deadline', 'treeline'].map(likenessOf)

/** The scripts that are written today, by their ISO 15924 codes. Japanese, Korean and Chinese each use several. */
const SCRIPTS = `Latn Cyrl Grek Armn Geor Arab Hebr Syrc Thaa Mand Ethi Tfng Nkoo Adlm Vaii Bamu Deva Beng Guru Gujr Orya
  Taml Telu Knda Mlym Sinh Olck Mtei Cakm Lepc Limb Newa Saur Sylo Wcho Rohg Tibt Mong Thai Laoo Khmr Mymr Lana Tale Talu
  Tavt Cham Kali Hmnp Bali Java Sund Batk Bugi Lisu Plrd Yiii Cans Cher Osge Hani+Hira+Kana Hani+Hang Hani+Bopo`

// Brackets would let a name end like a token's.
const CHARACTERS = new RegExp(`^[\\p{L}\\p{Nd}](?:[\\p{L}\\p{M}\\p{Nd}${PUNCTUATION}]|[${JOINERS}])*$`, 'u')

const DISGUISES = [
  // What cannot be seen, but for a joiner in a script that spells with them.
  /(?<![\p{scx=Arab}\p{scx=Syrc}\p{scx=Mong}]|(?!\p{sc=Zinh})\p{M})\p{DI}|(?!\p{Join_Control})\p{DI}/u,
  // Marks that hide each other, or pile up over the next line.
  /(\p{M})\1|\p{M}{7}|\p{sc=Zinh}{4}/u,
  // Small capitals, and the other letters of phonetics and mathematics that have no capital.
  /(?!\p{Changes_When_Uppercased})\p{Ll}/u,
]

export const tokenName = z
  .string()
  .overwrite((name) => name.trim().replace(/\s+/g, ' ').slice(0, MAX_TYPED_LENGTH).normalize('NFC'))
  .min(1, { error: 'Give a name.', abort: true })
  .max(MAX_NAME_LENGTH, { error: `A name has at most ${MAX_NAME_LENGTH} characters.`, abort: true })
  .refine((name) => CHARACTERS.test(name) && !DISGUISES.some((disguise) => disguise.test(name.normalize('NFD'))), {
    error: 'Use ordinary letters, digits, spaces, dots, dashes or apostrophes.',
    abort: true,
  })

export const personName = tokenName
  // Otherwise “1 אב” and “אב 1” would be drawn alike.
  .refine((name) => /^\p{L}/u.test(name) && likenessOf(name) !== '', { error: 'Begin with a letter.', abort: true })
  .refine(isInOneScript, {
    error: 'Write the whole name in one script, such as Latin, Cyrillic or Japanese.',
    abort: true,
  })
  .refine(
    (name) => !isReserved(name),
    'A name cannot contain the word “owner”, “deadline” or “Treeline”, or one that looks like them.',
  )

function isInOneScript(name: string): boolean {
  return SCRIPTS.split(/\s+/).some((codes) => {
    const letters = codes.split('+').map((code) => `\\p{Script_Extensions=${code}}`)
    return new RegExp(`^[${letters.join('')}\\p{Script=Inherited}\\d${PUNCTUATION}]+$`, 'u').test(name)
  })
}

/** From the start of any word, so that “The O.w.n.e.r” is, and “Downer” is not. */
function isReserved(name: string): boolean {
  const words = name.split(new RegExp(`[${PUNCTUATION}]|(?<=\\p{Ll})(?=[\\p{Lu}0])`, 'u'))
  const endings = words.map((_word, index) => likenessOf(words.slice(index).join('')))
  return endings.some((ending) => RESERVED.some((word) => ending.startsWith(word)))
}
