import type pg from 'pg'
import { parse, toClientConfig } from 'pg-connection-string'
import { TreelineError } from '@/server/core/treeline-error'

/** What `DATABASE_URL` says. */
export interface Address {
  config: pg.ClientConfig
  /** The one that holds Treeline's tables. It needs no escaping. */
  schema: string
  /** For messages. It has no password. */
  name: string
}

const EXAMPLE = 'postgres://USER:PASSWORD@HOST:5432/DATABASE'
const SCHEMA_NAME = /^[A-Za-z_][\w-]{0,49}$/
/** A bare `/`, `?` or `#` in a password ends the host early, and the rest would be shown as the database's name. */
const CUT_PASSWORD = /^\w+:\/\/[^/?#]*[/?#].*@/

export function readAddress(url: string): Address {
  if (!/^postgres(ql)?:\/\//i.test(url)) {
    throw badUrl(`is not a PostgreSQL address. Give one such as ${EXAMPLE}, or unset it to use SQLite.`)
  }
  const { schema = 'public', ...config } = parseUrl(url)
  if (!SCHEMA_NAME.test(schema)) throw badUrl('has a schema that is not 1 to 50 letters, digits, _ and -.')
  return {
    schema,
    name: `PostgreSQL at ${config.host || process.env.PGHOST || 'localhost'}:${config.port ?? process.env.PGPORT ?? 5432}`,
    config: {
      fallback_application_name: 'treeline',
      connectionTimeoutMillis: 10_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 5000,
      ...config,
    },
  }
}

function parseUrl(url: string): pg.ClientConfig & { schema?: string } {
  const unreadable = badUrl(
    `cannot be read as ${EXAMPLE}. In a password or a parameter, write @ / ? # % as %40 %2F %3F %23 %25.`,
  )
  if (CUT_PASSWORD.test(url)) throw unreadable
  try {
    // This makes `sslmode` mean what it does to psql.
    return toClientConfig(parse(url, { useLibpqCompat: !url.includes('uselibpqcompat=') }))
  } catch (error) {
    if (error instanceof TypeError || error instanceof URIError) throw unreadable
    throw badUrl(`cannot be used: ${(error as Error).message}`)
  }
}

function badUrl(problem: string): TreelineError {
  return new TreelineError('bad-input', `DATABASE_URL ${problem}`)
}
