import type { ProviderDraft } from '@/server/core/connections/provider'
import { TreelineError } from '@/server/core/treeline-error'
import type { Connections, ListedProvider } from '@/server/engine/connections'
import { listModels } from '../models/list-models'
import { ModelCaller, type Target } from '../models/model-caller'
import { modelFacts } from '../models/model-facts'
import { type Provider, problemOf } from '../models/provider'
import { Transport } from '../models/transport'
import { type Config, NO_CONFIG } from './config-file'
import { environmentProviders, keyVariableOf } from './environment'
import type { SettingsHome } from './followed-setting'
import { presets } from './presets'
import { assertSameDestination, SavedConnections } from './saved-connections'
import { SecretBox, type SecretBoxOptions } from './secret-box'
import { testConnection } from './test-connection'

export interface ConnectionsOptions extends SecretBoxOptions, SettingsHome {
  config?: Config
}

/** Joins the three sources of connections. For one name the config file wins, then the environment, then Settings. */
export async function openConnections({ config = NO_CONFIG, ...options }: ConnectionsOptions): Promise<Connections> {
  const { env, broadcast } = options
  const fromEnvironment = environmentProviders(env)
  const fromFile = config.providers.map((provider) => withUsualVariables(provider, fromEnvironment))
  const fixed = new Map([...fromEnvironment, ...fromFile].map((provider) => [provider.name, provider]))
  const secrets = new SecretBox(options)
  if (broadcast) await secrets.assertShared()
  const saved = new SavedConnections(options, secrets)
  await saved.setting.open()

  const transport = new Transport(env)
  const caller = new ModelCaller(transport, findModel)
  const defaultModel = () => config.defaultModel ?? saved.defaultModel
  const all = () => [...fixed.values(), ...saved.providers.filter(({ name }) => !fixed.has(name))]
  const named = (name: string) => fixed.get(name) ?? saved.providers.find((provider) => provider.name === name)

  function find(name: string): Provider {
    const provider = named(name)
    if (provider) return provider
    const variable = keyVariableOf(name)
    const fix = `Add it in Settings or in treeline.config.yaml${variable ? `, or set ${variable}` : ''}.`
    throw new TreelineError('not-found', `There is no connection named "${name}". ${fix}${choices()}`)
  }

  function findModel(model: string): Target {
    const slash = model.indexOf('/')
    const id = model.slice(slash + 1)
    if (slash > 0 && id) return { provider: find(model.slice(0, slash)), id }
    throw new TreelineError('bad-input', `Name the model "${model}" as connection/model.${choices()}`)
  }

  function choices(): string {
    const names = all().map(({ name }) => name)
    return names.length > 0 ? ` The connections are: ${names.join(', ')}.` : ''
  }

  function resolve(given: string | ProviderDraft): Provider {
    if (typeof given === 'string') return find(given)
    assertAddressed(given)
    const stored = named(given.name)
    if (given.apiKey !== undefined || !(stored?.apiKey || stored?.problem)) return { ...given, source: 'settings' }
    assertSameDestination(stored, given)
    return { ...given, source: 'settings', apiKey: stored.apiKey, problem: stored.problem }
  }

  function assertEditable(name: string): void {
    const provider = fixed.get(name)
    if (!provider) return
    const place = provider.source === 'file' ? config.path : 'the environment'
    const message = `The connection "${name}" is defined in ${place}. Change it there, or use another name.`
    throw new TreelineError('conflict', message)
  }

  return {
    defaultModel,
    call: (request, options) => caller.call(request, options),
    async describe(model) {
      const { provider, id } = findModel(model)
      return modelFacts(provider, id)
    },
    list: () => ({
      providers: all()
        .map(withoutKey)
        .sort((a, b) => a.name.localeCompare(b.name)),
      presets,
      defaultModel: defaultModel(),
      defaultModelSource: config.defaultModel ? 'file' : saved.defaultModel ? 'settings' : undefined,
      configFile: config.path,
    }),
    async save(draft) {
      assertEditable(draft.name)
      assertAddressed(draft)
      await saved.save(draft)
    },
    async remove(name) {
      assertEditable(name)
      await saved.remove(find(name).name)
    },
    async setDefaultModel(model) {
      if (config.defaultModel) {
        throw new TreelineError('conflict', `The default model is set in ${config.path}. Change it there.`)
      }
      if (model !== undefined) findModel(model)
      await saved.setDefaultModel(model)
    },
    models: async (provider) => listModels(resolve(provider), transport),
    test: async (provider, id) => testConnection(caller, { provider: resolve(provider), id }),
    async close() {
      await saved.setting.close()
      await transport.close()
    },
  }
}

function withoutKey(provider: Provider): ListedProvider {
  const { apiKey, variables, ...shown } = provider
  return { ...shown, hasKey: Boolean(apiKey), problem: problemOf(provider) }
}

/** A key and an address are taken as a pair or not at all, so that no key goes where it was not meant to. */
function withUsualVariables(provider: Provider, fromEnvironment: Provider[]): Provider {
  if (provider.baseUrl !== undefined || provider.apiKey !== undefined) return provider
  return { ...fromEnvironment.find(({ name }) => name === provider.type), ...provider }
}

function assertAddressed({ type, baseUrl }: ProviderDraft): void {
  if (type !== 'openai-compatible' || baseUrl) return
  throw new TreelineError('bad-input', 'Give the address of the server, such as http://127.0.0.1:8080/v1.')
}
