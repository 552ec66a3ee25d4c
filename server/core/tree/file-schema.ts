import type { JsonObject } from '../json'
import { CHECK_HELP } from './check-format'
import { definitionOf, helpOn, type Key, keysOn, type Owner } from './keys'

const TEXT = { type: 'string' }
const NAME = { type: ['string', 'number'] }
const MODEL = { type: 'string', pattern: '^[^\\s/:,]+/[^\\s,]+$' }
const TOOL = { type: 'string', pattern: '^[^\\s/,*]+/[^\\s,]+$' }

const ITEMS: Partial<Record<Key, JsonObject>> = {
  model: MODEL,
  tools: { anyOf: [TOOL, mapping({ use: TOOL, approval: { const: 'required' } }, ['use'])] },
  checks: mapping({
    schema: { description: CHECK_HELP.schema, type: ['object', 'string'] },
    regex: { description: CHECK_HELP.regex, ...TEXT },
    contains: { description: CHECK_HELP.contains, ...oneOrMore(NAME) },
    tool: { description: CHECK_HELP.tool, anyOf: [TOOL, mapping({ use: TOOL, args: { type: 'object' } }, ['use'])] },
    judge: { description: CHECK_HELP.judge, anyOf: [TEXT, mapping({ rubric: TEXT, model: MODEL }, ['rubric'])] },
    agent: { description: CHECK_HELP.agent, ...NAME },
  }),
}

/** The tree file as a JSON Schema, for other editors. It knows the usual spelling of each key, and not the others. */
export function fileSchema(): JsonObject {
  const section = (kind: Owner) => {
    const definitions = {
      type: 'object',
      patternProperties: { '^x-': {} },
      additionalProperties: { $ref: `#/definitions/${kind}` },
    }
    return { description: `The ${kind}s, by name.`, ...oneOrMore({ anyOf: [definitions, NAME, { type: 'null' }] }) }
  }
  const node = (kind: Owner) => ({ ...mapping(keysOf(kind)), type: ['object', 'null'] })
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Treeline tree file',
    ...mapping({ ...keysOf('tree'), supervisors: section('supervisor'), agents: section('agent') }),
    definitions: { supervisor: node('supervisor'), agent: node('agent') },
  }
}

function keysOf(owner: Owner): JsonObject {
  const [plain, limits]: [JsonObject, JsonObject] = [{}, {}]
  for (const key of keysOn(owner)) {
    const schema = { description: helpOn(owner, key), ...schemaOf(key) }
    if (key.startsWith('limits.')) limits[key.replace('limits.', '')] = schema
    else plain[key] = schema
  }
  return { ...plain, limits: { description: 'What it may spend.', ...mapping(limits) } }
}

function schemaOf(key: Key): JsonObject {
  const { kind, choices = [] } = definitionOf(key).format
  switch (kind) {
    case 'text':
      return NAME
    case 'choice':
      return { enum: [...choices] }
    case 'switch':
      return { type: 'boolean' }
    case 'list':
      return oneOrMore(ITEMS[key] ?? NAME)
    default:
      // Such as 2M, $0.50 or 5m.
      return { type: ['number', 'string'], minimum: 0, pattern: '\\d' }
  }
}

function mapping(properties: JsonObject, required?: string[]): JsonObject {
  const free = { patternProperties: { '^x-|^<<$': {} }, additionalProperties: false }
  return { type: 'object', properties, ...(required && { required }), ...free }
}

function oneOrMore(item: JsonObject): JsonObject {
  return { anyOf: [{ type: 'array', items: item }, item] }
}
