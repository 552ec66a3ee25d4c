import pg from 'pg'
import type { Address } from './address'

/** A server that has not answered by then is taken to be gone. */
export const QUERY_TIMEOUT = 60_000

/** Whatever the server's and the role's defaults are. One that the server does not know is passed over. */
const SETTINGS = {
  default_transaction_isolation: 'read committed',
  // A process that freezes in a transaction must not hold up the others.
  idle_in_transaction_session_timeout: '3s',
  idle_session_timeout: '0',
  // A machine that vanishes gives up its locks within half a minute.
  tcp_keepalives_idle: '10',
  tcp_keepalives_interval: '5',
  tcp_keepalives_count: '3',
  tcp_user_timeout: '30s',
  jit: 'off',
}

// Every value of synchronous_commit but `off` waits for the disk, and some for a standby too.
const CONFIGURE = `
  SELECT set_config(name, value, false) FROM json_each_text($1) wanted (name, value) JOIN pg_settings USING (name)
  UNION ALL SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

export async function configure(client: pg.ClientBase, { schema }: Address): Promise<void> {
  await client.query(CONFIGURE, [JSON.stringify({ ...SETTINGS, search_path: `"${schema}"` })])
}

export class StoreClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config)
    // With no listener, a dropped connection would end the process. The query in flight is told as well.
    this.on('error', () => {})
    // PostgreSQL refuses NUL. Stored text has none, so it can only be in an id that someone asks for, and finds nothing.
    const bind = this.connection.bind.bind(this.connection)
    this.connection.bind = (config, more) => bind({ ...config, values: config?.values?.map(withoutNul) }, more)
  }
}

function withoutNul<Value>(value: Value): Value | string {
  return typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value
}

/** A connection outside the pool. */
export async function connectClient(address: Address): Promise<pg.Client> {
  const client = new StoreClient(address.config)
  try {
    await client.connect()
    await configure(client, address)
    return client
  } catch (error) {
    void client.end()
    throw error
  }
}

/** Advisory locks are for the whole database, and each schema needs its own. */
export function lockKey(purpose: 'use' | 'migrate' | 'delete' | `version ${number}`): string {
  return `hashtextextended('treeline ${purpose} ' || current_setting('search_path'), 0)`
}
