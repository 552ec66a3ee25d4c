import { Ajv, type ValidateFunction } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { LRUCache } from 'lru-cache'
import type { JsonObject } from './json'
import { describeFailures } from './schema-failures'
import { createValidator, type Draft, withinBudget } from './schema-validator'
import { messageOf, TreelineError } from './treeline-error'

/** What is wrong with `value`, in plain words. Empty when it fits. A value that cannot be checked does not fit. */
export type SchemaCheck = (value: unknown) => string[]

interface CompiledSchema {
  check: SchemaCheck
  unknownKeywords: string[]
}

/** Of a value with more parts than this, only the first failure is told: to collect them all could take gigabytes. */
const MAX_PARTS_FOR_DETAIL = 5000
const TOO_COMPLEX = 'the value is too large or too deeply nested to check against this schema'

const schemas = new LRUCache<string, CompiledSchema>({
  max: 10_000,
  maxSize: 10_000_000,
  sizeCalculation: (_compiled, json) => json.length,
  memoMethod: (json) => compile(JSON.parse(json)),
})

/** Compiles a JSON Schema of draft 7 or 2020-12, or throws `bad-input` with what is wrong in it. */
export function compileSchema(schema: JsonObject): SchemaCheck {
  return schemas.memo(JSON.stringify(schema)).check
}

/** The standard says to ignore these, and tool servers add their own; but in a person's schema they are slips. */
export function unknownKeywordsIn(schema: JsonObject): string[] {
  return schemas.memo(JSON.stringify(schema)).unknownKeywords
}

// `$schema` is often missing or wrong, so the keywords decide the draft. `$async` would make every value pass.
function compile({ $schema, $async, ...schema }: JsonObject): CompiledSchema {
  const unknownKeywords = new Set<string>()
  try {
    const draft = draftOf(schema)
    // An instance keeps all that it compiles, and refuses an `$id` that it has seen: each schema gets its own.
    const compileWith = (allErrors: boolean) =>
      createValidator(draft, { meta: false, allErrors }, (keyword) => unknownKeywords.add(keyword)).compile(schema)
    const findFirst = compileWith(false)
    let findAll: ValidateFunction | undefined
    const check: SchemaCheck = (value) => {
      const parts = countParts(value)
      const first = failuresOf(findFirst, value, parts)
      if (!first) return [TOO_COMPLEX]
      if (first.length === 0 || parts > MAX_PARTS_FOR_DETAIL) return first
      findAll ??= compileWith(true)
      return failuresOf(findAll, value, parts) ?? first
    }
    if (!failuresOf(findFirst, null, 1)) throw new Error('its $refs loop or multiply without end')
    return { check, unknownKeywords: [...unknownKeywords] }
  } catch (cause) {
    const reason = messageOf(cause)
      .replace(/^can't resolve reference (.*) from id.*/, 'the $ref $1 must point to a part of this schema')
      .replace(/\.$/, '')
    throw new TreelineError('bad-input', `This is not a valid JSON Schema: ${reason}.`, { cause })
  }
}

const schemaCheckers = new Map<Draft, Ajv>()

function draftOf(schema: JsonObject): Draft {
  let failures: string[] = []
  for (const draft of [Ajv2020, Ajv]) {
    const checker = schemaCheckers.get(draft) ?? createValidator(draft, {})
    schemaCheckers.set(draft, checker)
    if (checker.validateSchema(schema)) return draft
    failures = describeFailures(checker.errors?.slice(0, 1) ?? [], 'the schema')
  }
  throw new Error(failures[0])
}

/** Undefined if finding out would take too long. */
function failuresOf(validate: ValidateFunction, value: unknown, parts: number): string[] | undefined {
  return withinBudget(parts, () => (validate(value) ? [] : describeFailures(validate.errors ?? [], 'the value')))
}

function countParts(value: unknown): number {
  const parts = [value]
  for (const part of parts) {
    if (typeof part === 'object' && part !== null) for (const inner of Object.values(part)) parts.push(inner)
  }
  return parts.length
}
