import { readFileSync } from 'node:fs'
import type { TLSConfig } from '@temporalio/client'
import { messageOf, refuse, TreelineError } from '@/server/core/treeline-error'

export interface TemporalSettings {
  connection: { address: string; apiKey?: string; tls: TLSConfig | false }
  namespace: string
}

/** Each installation has a task queue and workflow ids of its own. */
export function taskQueueOf(installation: string): string {
  return `treeline-${installation}`
}

/** Its cause is given in a few words: Temporal's clients add a stack, or a dump of the whole reply. */
export function temporalFailure({ namespace, connection }: TemporalSettings, error: unknown): TreelineError {
  const reason = messageOf((error as Error).cause ?? error).replace(/: Status \{.*/s, '')
  const where = `the namespace “${namespace}” of Temporal at ${connection.address}`
  return new TreelineError(
    'unavailable',
    `Cannot use ${where}. Check that it runs, and the TEMPORAL_ settings. ${reason}`,
  )
}

/** From the variables that Temporal's own tools read. Undefined on one machine. */
export function readTemporalSettings(env: NodeJS.Dict<string>): TemporalSettings | undefined {
  const text = (name: string) => env[`TEMPORAL_${name}`]?.trim() || undefined
  const file = (name: string) => {
    const path = text(name)
    try {
      return path === undefined ? undefined : readFileSync(path)
    } catch (error) {
      return refuse(`Cannot read TEMPORAL_${name}: ${messageOf(error)}.`)
    }
  }

  const address = text('ADDRESS')
  if (address === undefined) return undefined
  if (address.includes('/')) refuse('TEMPORAL_ADDRESS is a host and a port, such as 127.0.0.1:7233.')
  if (!env.DATABASE_URL?.trim())
    refuse('TEMPORAL_ADDRESS needs DATABASE_URL too: a cluster shares one PostgreSQL database.')

  const [crt, key] = [file('TLS_CLIENT_CERT_PATH'), file('TLS_CLIENT_KEY_PATH')]
  if (!crt !== !key) refuse('Set both TEMPORAL_TLS_CLIENT_CERT_PATH and TEMPORAL_TLS_CLIENT_KEY_PATH, or neither.')
  const tls: TLSConfig = {
    serverRootCACertificate: file('TLS_SERVER_CA_CERT_PATH'),
    serverNameOverride: text('TLS_SERVER_NAME'),
    clientCertPair: crt && key && { crt, key },
  }
  const apiKey = text('API_KEY')
  // A key is not sent in the clear unless the operator says so.
  const isImplied = apiKey !== undefined || Object.values(tls).some(Boolean)
  const wantsTls = text('TLS')?.toLowerCase() ?? String(isImplied)
  if (!/^(true|1|false|0)$/.test(wantsTls)) refuse('TEMPORAL_TLS is true or false.')
  return {
    connection: { address, apiKey, tls: /^(true|1)$/.test(wantsTls) && tls },
    namespace: text('NAMESPACE') ?? 'default',
  }
}
