import { randomBytes } from 'node:crypto'
import { type PostgresServer, startPostgres } from '../postgres-server'
import { Member, type MemberOptions } from './member'
import { startTemporal, type TemporalServer } from './temporal-server'

/** PostgreSQL and Temporal, and the servers and workers that are added to them. All are real, and on loopback. */
export class Cluster {
  readonly members: Member[] = []
  readonly env: Record<string, string>

  private constructor(
    readonly postgres: PostgresServer,
    readonly temporal: TemporalServer,
  ) {
    this.env = {
      DATABASE_URL: postgres.url(),
      TEMPORAL_ADDRESS: `127.0.0.1:${temporal.port}`,
      TREELINE_TOKEN: randomBytes(24).toString('hex'),
      TREELINE_SECRET_KEY: randomBytes(32).toString('base64'),
    }
  }

  static async start({ namespace = 'default', syncs = false } = {}): Promise<Cluster> {
    const postgres = await startPostgres({ syncs })
    const temporal = await startTemporal(namespace).catch(async (error) => {
      await postgres.close()
      throw error
    })
    return new Cluster(postgres, temporal)
  }

  /** Rejects with what it printed, if it ends before it is ready. */
  add(name: string, command: 'serve' | 'worker', { config, env }: MemberOptions = {}): Promise<Member> {
    const member = new Member(name, command, { config, env: { ...this.env, ...env } })
    this.members.push(member)
    return member.ready()
  }

  /** The end of what each member has logged. */
  logs(): string {
    return this.members
      .map(({ name, process }) => `${name}:\n${process.stderr.replace(/,"stack":\[.*?\]/g, '').slice(-3000)}`)
      .join('\n')
  }

  async close(): Promise<void> {
    await Promise.all(this.members.map((member) => member.close()))
    await Promise.all([this.postgres.close(), this.temporal.close()])
  }
}
