import { DriverAdapterError, type MappedError } from '@prisma/driver-adapter-utils'
import pg from 'pg'
import { TreelineError } from '@/server/core/treeline-error'
import type { Address } from './address'

/** By SQLSTATE: those that the store acts on, under the names that SQLite's driver gives them. */
const KINDS: Record<string, MappedError> = {
  23502: { kind: 'NullConstraintViolation' },
  23503: { kind: 'ForeignKeyConstraintViolation' },
  23505: { kind: 'UniqueConstraintViolation' },
  '40P01': { kind: 'TransactionWriteConflict' },
}

/** The connection has failed, the server is stopping, starting or has no free connection, or it is now a standby. */
const AWAY = /^(08|57P0|53300|25006|25P03)/

/** What to throw for a query that failed. It is `unavailable` if the same query may work later. */
export function queryFailure(error: unknown, address: Address): unknown {
  if (error instanceof TreelineError) return error
  if (!(error instanceof pg.DatabaseError) || AWAY.test(error.code ?? '')) return unreachable(error, address)
  const kind = KINDS[error.code ?? '']
  return kind ? new DriverAdapterError({ ...kind, originalCode: error.code, originalMessage: error.message }) : error
}

/** What to throw when connecting, or setting the database up, has failed. */
export function openingFailure(error: unknown, address: Address): TreelineError {
  if (error instanceof TreelineError) return error
  const { code = '', message } = error as NodeJS.ErrnoException
  const refused = (fix: string) => new TreelineError('unavailable', `${address.name} refused: ${message}. ${fix}`)
  if (message.startsWith('SASL')) return unreachable('it needs a password', address)
  if (code.startsWith('28')) return refused('Check the user, the password and sslmode in DATABASE_URL.')
  if (code === '3D000') return refused('Create it, or name another in DATABASE_URL.')
  if (code === '42501') return refused('Make the user in DATABASE_URL the owner of the database.')
  if (error instanceof pg.DatabaseError && !AWAY.test(code)) return refused('Nothing was changed.')
  return unreachable(error, address)
}

function unreachable(error: unknown, { name }: Address): TreelineError {
  const { message, code } = error as NodeJS.ErrnoException
  const reason = message || code || String(error)
  const fix = /SSL|TLS|certificate/.test(reason)
    ? 'Check sslmode and sslrootcert in DATABASE_URL.'
    : 'Check the server, and DATABASE_URL.'
  return new TreelineError('unavailable', `${name} cannot be reached: ${reason}. ${fix}`)
}
