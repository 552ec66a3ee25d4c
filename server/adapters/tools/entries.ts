/** The three places that a tool connection can come from, each made into the same thing. */
import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { ToolSettings } from '@/server/core/connections/tool-connection'
import { rulesIn, type ToolRules } from '@/server/core/connections/tool-rules'
import type { ListedToolConnection } from '@/server/engine/tool-connections'
import type { Config } from '../connections/config-file'
import type { ConnectionsOptions } from '../connections/open-connections'
import { LiveConnection } from './live-connection'
import { openSource } from './open-source'
import { resetSharedCopies } from './samples/sample-copies'
import { identityOf, type SavedConnection, type SavedTools } from './saved-tools'
import { scrubber, secretsAmong, secretsOf } from './secrets'
import type { Sample, ToolSource } from './tool-source'

export interface Entry {
  about: Pick<ListedToolConnection, 'name' | 'type' | 'source' | 'summary' | 'policyLock' | 'draft'>
  live: LiveConnection
  identity: string
  /** What holds unless Settings has marked its tools. */
  rules: ToolRules
  /** What it was made from, if it is from Settings. */
  saved?: SavedConnection
}

export class Entries {
  /** A tool that reads files could come upon any of these. */
  private readonly sharedSecrets: string[]

  constructor(private readonly options: ConnectionsOptions & { config: Config }) {
    const { config, env } = options
    this.sharedSecrets = [
      ...Object.entries(env).flatMap(([name, value = '']) =>
        /_API_KEY$|^TREELINE_(TOKEN|SECRET_KEY)$/.test(name) ? value : [],
      ),
      ...secretsAmong([['DATABASE_URL', env.DATABASE_URL ?? '']]),
      ...secretsAmong(Object.entries(config.variables)),
      ...config.providers.flatMap(({ apiKey }) => apiKey ?? []),
      ...Object.values(config.tools).flatMap(secretsOf),
    ]
  }

  fromFile(name: string, settings: ToolSettings): Entry {
    const entry = this.entry(name, 'file', settings)
    const rules = rulesIn(settings)
    if (rules) entry.about.policyLock ??= `Its policies are set in ${this.options.config.path}. Change them there.`
    return { ...entry, rules: rules ?? {} }
  }

  async fromSettings(connection: SavedConnection, saved: SavedTools): Promise<Entry> {
    const { shown } = connection
    const entry = await saved.open(connection).then(
      (draft) => this.entry(shown.name, 'settings', draft),
      (error: Error) => {
        const locked = this.entry(shown.name, 'settings', shown, () => unusable(error))
        locked.live.health = { status: 'failing', problem: error.message }
        return locked
      },
    )
    entry.about.draft = shown
    return { ...entry, saved: connection }
  }

  fromSample({ name, summary, rules, open }: Sample): Entry {
    const { settings, broadcast } = this.options
    const live = new LiveConnection(
      () => open(this.sampleFolder(name), broadcast && settings),
      scrubber(this.sharedSecrets),
    )
    return { about: { name, type: 'sample', source: 'sample', summary }, live, identity: name, rules }
  }

  async resetSample(name: string): Promise<void> {
    await rm(this.sampleFolder(name), { recursive: true, force: true })
    if (this.options.broadcast) await resetSharedCopies(name, this.options.settings)
  }

  private sampleFolder(name: string): string {
    return join(this.options.dataDir, 'samples', name)
  }

  private entry(name: string, source: 'file' | 'settings', settings: ToolSettings, open = openSource): Entry {
    const { config, dataDir, env } = this.options
    const context = { name, dataDir, env, configDir: config.path ? dirname(config.path) : process.cwd() }
    const scrub = scrubber([...this.sharedSecrets, ...secretsOf(settings)])
    const live = new LiveConnection(
      () => open(settings, context),
      scrub,
      ['http', 'command', 'agent'].includes(settings.type),
    )
    const policyLock = live.isReadOnly ? 'It is unable to write, so its tools are always read-only.' : undefined
    const about = { name, type: settings.type, source, summary: scrub(summarise(settings)), policyLock }
    return { about, live, identity: identityOf(settings), rules: {} }
  }
}

/** A path or an argument could hold a secret that is not known for one, so neither is shown. */
function summarise(settings: { type: string; url?: string; file?: string; command?: string; commands?: object }) {
  const { url, file, command, commands = {} } = settings
  if (url) return URL.parse(url)?.host ?? ''
  return command ? `Runs ${basename(command)}` : (file ?? `Runs ${Object.keys(commands).join(', ')}`)
}

function unusable(error: Error): ToolSource {
  return {
    list: () => Promise.reject(error),
    call: async () => ({ type: 'unsent', reason: error.message }),
    close: async () => {},
  }
}
