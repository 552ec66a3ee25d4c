/** Text with `{name}` where an argument goes, and the schema of a tool that is made of such texts. */
import { z } from 'zod'
import { isJsonObject, type Json, type JsonObject } from '../json'

/** Other braces are plain text, and so is `{{name}}`, which gives `{name}`. */
const PLACEHOLDER = /\{(\{[\p{L}_][\p{L}\p{M}\p{N}_-]*\})\}|\{([\p{L}_][\p{L}\p{M}\p{N}_-]*)\}/gu

export const template = z.string('Give text. Put quotes round a value that begins with {.')

export function namesIn(...templates: string[]): string[] {
  const names = templates.flatMap((text) => [...text.matchAll(PLACEHOLDER)].flatMap(([, , name]) => name ?? []))
  return [...new Set(names)]
}

/** Undefined if one of its arguments was not given. Values are never searched for placeholders. */
export function fill(text: string, args: JsonObject, encode = (value: string) => value): string | undefined {
  const given = (name: string) => (Object.hasOwn(args, name) ? (args[name] ?? null) : null)
  if (namesIn(text).some((name) => given(name) === null)) return undefined
  return text.replace(PLACEHOLDER, (_, escaped, name) => escaped ?? encode(asText(given(name))))
}

/** A placeholder by itself gives one text for each item of a list. */
export function fillEach(text: string, args: JsonObject): string[] {
  const [name = ''] = namesIn(text)
  const value = args[name]
  return text === `{${name}}` && Array.isArray(value) ? value.map(asText) : [fill(text, args) ?? []].flat()
}

export function asText(value: Json): string {
  return typeof value === 'string' ? value : JSON.stringify(value)
}

/** With no schema, each placeholder is a string that must be given. Other arguments pass only if a schema says so. */
export function inputSchemaOf(schema: JsonObject | undefined, templates: string[]): JsonObject {
  const names = namesIn(...templates)
  const implied = { properties: Object.fromEntries(names.map((name) => [name, { type: 'string' }])), required: names }
  return { type: 'object', additionalProperties: false, ...(schema ?? implied) }
}

export function propertiesOf({ properties }: JsonObject): string[] {
  return isJsonObject(properties) ? Object.keys(properties) : []
}

function isRequiredBy({ required }: JsonObject, name: string): boolean {
  return Array.isArray(required) && required.includes(name)
}

/** `needed` are those of the templates that cannot be left out. */
export function schemaProblems(schema: JsonObject | undefined, templates: string[], needed: string[]): string[] {
  if (!schema) return []
  if ((schema.type ?? 'object') !== 'object') return ['Arguments are an object. Put each one under properties.']
  return namesIn(...templates).flatMap((name) => {
    if (!propertiesOf(schema).includes(name)) return `Add ${name} to properties, or write {{${name}}} for plain text.`
    if (!namesIn(...needed).includes(name) || isRequiredBy(schema, name)) return []
    return `Add ${name} to required, since it cannot be left out where it stands.`
  })
}
