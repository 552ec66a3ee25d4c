import type { ProviderDraft, ProviderSettings, ProviderType } from '@/server/core/connections/provider'
import type { ModelFacts } from '@/server/core/run/model-call'
import type { Models } from './models'

/** The operator's providers, from the environment, the config file and Settings. A change holds from the next call. */
export interface Connections extends Models {
  list(): ConnectionList
  /** Adds a provider to Settings, or replaces the one of that name. */
  save(draft: ProviderDraft): Promise<void>
  remove(name: string): Promise<void>
  setDefaultModel(model: string | undefined): Promise<void>
  /** Asks the provider which models it has. `provider` is a connection's name, or a draft that need not be saved. */
  models(provider: string | ProviderDraft): Promise<ListedModel[]>
  /** Has `model`, an id without the connection's name, call `delegate` and reply to its result. */
  test(provider: string | ProviderDraft, model: string): Promise<TestReport>
  close(): Promise<void>
}

/** Where Settings keeps its values. Secrets are encrypted before they get here. */
export interface SettingsStore {
  get(key: string): Promise<string | undefined>
  set(key: string, value: string): Promise<void>
  /** Sets it only if it is still `earlier`, and says whether it was. */
  replace(key: string, earlier: string | undefined, value: string): Promise<boolean>
}

/** Only what comes from `settings` can be changed in Settings. */
export type Source = 'environment' | 'file' | 'settings'

export interface ConnectionList {
  providers: ListedProvider[]
  presets: Preset[]
  defaultModel?: string
  defaultModelSource?: Source
  /** The path of the config file, if there is one. */
  configFile?: string
}

export interface ListedProvider extends Omit<ProviderSettings, 'apiKey'> {
  name: string
  source: Source
  hasKey: boolean
  /** Why it cannot be used as it stands, and the fix. */
  problem?: string
}

export interface Preset {
  /** A name to suggest for the connection. */
  name: string
  label: string
  type: ProviderType
  baseUrl: string
  /** Where to get a key. Absent for a server that people run themselves, which needs none. */
  keyUrl?: string
}

export interface ListedModel extends Pick<ModelFacts, 'prices' | 'contextWindow'> {
  /** Without the connection's name. */
  id: string
}

export interface TestReport {
  ok: boolean
  /** In order. Only the last can have failed, and then its text gives the cause and the fix. */
  steps: { ok: boolean; text: string }[]
}
