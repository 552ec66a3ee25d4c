import { isDeepStrictEqual } from 'node:util'
import { connectionOf } from '@/server/core/run/equipment'
import { didYouMean } from '@/server/core/tree/spelling'
import { TreelineError } from '@/server/core/treeline-error'
import type { ListedToolConnection, ToolConnections } from '@/server/engine/tool-connections'
import { NO_TOOLS } from '@/server/engine/tools'
import type { Config } from '../connections/config-file'
import type { ConnectionsOptions } from '../connections/open-connections'
import { SecretBox } from '../connections/secret-box'
import { Entries, type Entry } from './entries'
import { Policies } from './policies'
import { type SavedConnection, SavedTools } from './saved-tools'
import type { Sample } from './tool-source'
import { tryTool } from './try-tool'

export interface ToolsOptions extends ConnectionsOptions {
  config: Config
  samples: Sample[]
}

/** Joins the config file's connections, those of Settings and the samples. For one name the config file wins. */
export async function openTools({ samples, ...options }: ToolsOptions): Promise<ToolConnections> {
  const { config, broadcast } = options
  const saved = new SavedTools(options, new SecretBox(options), prepare)
  const make = new Entries(options)
  const entries = new Map(
    [
      ...Object.entries(config.tools).map(([name, settings]) => make.fromFile(name, settings)),
      ...samples.map((sample) => make.fromSample(sample)),
    ].map((entry) => [entry.about.name, entry]),
  )
  const policies = new Policies(saved)
  const retiring = new Set<Entry>()
  await saved.setting.open()

  /** A connection that has not changed keeps its entry, and so its session and its health. */
  async function prepare(connections: SavedConnection[]): Promise<() => void> {
    const next = await Promise.all(
      connections
        .filter(({ shown }) => !Object.hasOwn(config.tools, shown.name))
        .map((connection) => {
          const entry = entries.get(connection.shown.name)
          return entry && isDeepStrictEqual(entry.saved, connection) ? entry : make.fromSettings(connection, saved)
        }),
    )
    return () => {
      for (const entry of entries.values()) if (entry.saved && !next.includes(entry)) retire(entry)
      for (const entry of next) entries.set(entry.about.name, entry)
    }
  }

  function find(name: string): Entry {
    const entry = entries.get(name)
    if (entry) return entry
    const fix = didYouMean(name, [...entries.keys()], 'Add it in Settings or in treeline.config.yaml.')
    throw new TreelineError('not-found', `There is no tool connection named "${name}". ${fix}`)
  }

  function present(entry: Entry): ListedToolConnection {
    const { health, needsTrial, tools } = entry.live
    const listed = tools?.map((tool) => ({ ...tool, policy: policies.of(entry, tool.name) }))
    return { ...entry.about, health, needsTrial, tools: listed, warnings: policies.warningsOn(entry) }
  }

  function assertEditable(name: string): void {
    const source = entries.get(name)?.about.source ?? 'settings'
    if (source === 'settings') return
    const place = source === 'file' ? `defined in ${config.path}. Change it there, or` : 'a bundled sample. To add one,'
    throw new TreelineError('conflict', `The connection "${name}" is ${place} use another name.`)
  }

  function retire(entry: Entry): void {
    entries.delete(entry.about.name)
    retiring.add(entry)
    void Promise.allSettled([entry.live.closeWhenIdle()]).then(() => retiring.delete(entry))
  }

  const isSample = (name: string) => entries.get(name)?.about.source === 'sample'
  const split = (ref: string) => [entries.get(connectionOf(ref)), ref.slice(ref.indexOf('/') + 1)] as const

  return {
    isSample,
    refresh: broadcast && (() => saved.setting.refresh()),
    isOwnPolicy: broadcast && ((ref) => entries.get(connectionOf(ref))?.about.policyLock !== undefined),
    describe: async (name) => entries.get(name)?.live.list(),
    policyOf(ref, inputSchema) {
      const [entry, tool] = split(ref)
      return entry ? policies.of(entry, tool, inputSchema) : NO_TOOLS.policyOf(ref)
    },
    call(request, signal) {
      const { tool: ref, args, ...options } = request
      const [entry, tool] = split(ref)
      if (!entry) return NO_TOOLS.call(request, signal)
      return entry.live.call(tool, args, { ...options, signal, isWrite: policies.of(entry, tool).effect === 'write' })
    },
    list: () => ({
      connections: [...entries.values()]
        .map(present)
        .sort((a, b) => Number(isSample(a.name)) - Number(isSample(b.name)) || a.name.localeCompare(b.name)),
      configFile: config.path,
    }),
    async check(name) {
      const entry = find(name)
      await Promise.allSettled([entry.live.list()])
      return present(entry)
    },
    async save(draft) {
      assertEditable(draft.name)
      await saved.save(draft)
    },
    async remove(name) {
      assertEditable(name)
      await saved.remove(find(name).about.name)
    },
    setPolicy: (name, tool, policy) => saved.mark(() => policies.marksWith(find(name), tool, policy)),
    async try(trial) {
      const entry = find(trial.name)
      return tryTool(entry.live, trial, policies.of(entry, trial.tool))
    },
    async resetSamples() {
      for (const { name } of samples) {
        await find(name).live.reopen(() => make.resetSample(name))
      }
    },
    async close() {
      await saved.setting.close()
      await Promise.allSettled([...entries.values(), ...retiring].map(({ live }) => live.close()))
    },
  }
}
