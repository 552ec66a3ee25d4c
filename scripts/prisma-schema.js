import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './run-program.js'

/**
 * Prisma takes its provider only as a literal, so the one schema is rewritten for each.
 * @param {'sqlite' | 'postgresql'} provider
 */
export function schemaFor(provider) {
  return readFileSync(join(root, 'prisma', 'schema.prisma'), 'utf8').replace('"sqlite"', `"${provider}"`)
}
