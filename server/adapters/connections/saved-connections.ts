import type { ProviderDraft, ProviderSettings } from '@/server/core/connections/provider'
import { TreelineError } from '@/server/core/treeline-error'
import { addressOf, type Provider } from '../models/provider'
import { FollowedSetting, type SettingsHome } from './followed-setting'
import type { SecretBox } from './secret-box'

interface Saved {
  defaultModel?: string
  providers: (Omit<ProviderDraft, 'apiKey'> & { sealedKey?: string })[]
}

/** The providers and the default model that were chosen in Settings. */
export class SavedConnections {
  providers: Provider[] = []
  private saved: Saved = { providers: [] }
  readonly setting: FollowedSetting<Saved>

  constructor(
    home: SettingsHome,
    private readonly secrets: SecretBox,
  ) {
    this.setting = new FollowedSetting(home, 'connections', (saved) => this.adopt(saved))
  }

  get defaultModel(): string | undefined {
    return this.saved.defaultModel
  }

  save({ apiKey, ...draft }: ProviderDraft): Promise<void> {
    return this.change(async (saved) => {
      const earlier = saved.providers.find(({ name }) => name === draft.name)
      let sealedKey = apiKey ? await this.secrets.seal(apiKey, destinationOf(draft)) : undefined
      if (apiKey === undefined && earlier?.sealedKey) {
        assertSameDestination(earlier, draft)
        sealedKey = earlier.sealedKey
      }
      const others = saved.providers.filter((provider) => provider !== earlier)
      return { ...saved, providers: [...others, { ...draft, sealedKey }] }
    })
  }

  remove(name: string): Promise<void> {
    return this.change(({ providers, defaultModel }) => ({
      providers: providers.filter((provider) => provider.name !== name),
      defaultModel: defaultModel?.startsWith(`${name}/`) ? undefined : defaultModel,
    }))
  }

  setDefaultModel(defaultModel: string | undefined): Promise<void> {
    return this.change((saved) => ({ ...saved, defaultModel }))
  }

  private change(edit: (saved: Saved) => Saved | Promise<Saved>): Promise<void> {
    return this.setting.change(() => edit(this.saved))
  }

  private async adopt(saved: Saved): Promise<void> {
    this.providers = await Promise.all(
      saved.providers.map(async ({ sealedKey, ...settings }): Promise<Provider> => {
        const provider: Provider = { ...settings, source: 'settings' }
        if (!sealedKey) return provider
        const apiKey = await this.secrets.open(sealedKey, destinationOf(settings))
        if (apiKey) return { ...provider, apiKey }
        const problem = `The key of the connection "${settings.name}" cannot be decrypted, ${this.secrets.whyLocked}, or type the key again in Settings.`
        return { ...provider, problem }
      }),
    )
    this.saved = saved
  }
}

function destinationOf(settings: ProviderSettings): string {
  return `${settings.type} ${addressOf(settings)}`
}

/** Otherwise anyone who can edit a connection could read its key, by pointing it at a server of their own. */
export function assertSameDestination(stored: ProviderSettings, draft: ProviderSettings): void {
  if (destinationOf(stored) === destinationOf(draft)) return
  throw new TreelineError('bad-input', 'The address or type has changed, so the stored key is not used. Type it again.')
}
