import type { Accounts } from '@/server/engine/accounts'
import type { Database } from '../store/database'
import { SqlActivity } from './activity'
import { SqlApiTokens } from './api-tokens'
import { SqlLinks } from './links'
import { SqlPeople } from './people'
import { SqlSessions } from './sessions'

const TOPIC = 'access'

export function openAccounts(database: Database, onError: (error: unknown) => void): Accounts {
  const { prisma, broadcast } = database
  const listeners: (() => void)[] = []

  function changed() {
    // A broadcast comes back too late for the caller's very next request.
    for (const hear of listeners) hear()
    broadcast.send(TOPIC)
  }

  return {
    people: new SqlPeople(prisma, changed),
    links: new SqlLinks(prisma),
    tokens: new SqlApiTokens(prisma, changed, onError),
    activity: new SqlActivity(prisma, onError),
    sessions: (secret) => new SqlSessions(database, secret, changed),
    onChange(hear) {
      listeners.push(hear)
      broadcast.listen(TOPIC, hear)
    },
    broadcast,
  }
}
