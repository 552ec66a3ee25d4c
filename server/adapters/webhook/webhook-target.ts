import { webhookAddress } from '@/server/core/inbox/webhook-address'
import { TreelineError } from '@/server/core/treeline-error'
import type { SettingsStore } from '@/server/engine/connections'
import type { SecretBox } from '../connections/secret-box'
import { SECRET_FORMAT } from './post-signed'

const SETTING = 'webhook'

export interface Target {
  url: string
  secret: string
  source: 'environment' | 'settings'
}

export function targetIn(env: NodeJS.Dict<string>): Target | undefined {
  const { data: address, error } = webhookAddress.optional().safeParse(env.TREELINE_WEBHOOK_URL?.trim() || undefined)
  if (error) throw new TreelineError('bad-input', `TREELINE_WEBHOOK_URL: ${error.issues[0]?.message}`)
  if (!address) return undefined
  const secret = env.TREELINE_WEBHOOK_SECRET?.trim() ?? ''
  if (!SECRET_FORMAT.test(secret)) {
    const advice = 'Set TREELINE_WEBHOOK_SECRET to whsec_ followed by the output of: openssl rand -base64 32'
    throw new TreelineError('bad-input', `A webhook's messages are signed. ${advice}`)
  }
  return { url: address, secret, source: 'environment' }
}

/** The target that was set in Settings, encrypted whole. */
export class SavedTarget {
  constructor(
    private readonly settings: SettingsStore,
    private readonly secrets: SecretBox,
  ) {}

  async read(): Promise<{ target?: Target; problem?: string }> {
    const sealed = await this.settings.get(SETTING)
    if (!sealed) return {}
    const json = await this.secrets.open(sealed, SETTING)
    if (json) return { target: JSON.parse(json) }
    return {
      problem: `The webhook cannot be decrypted, ${this.secrets.whyLocked}, or set the webhook again.`,
    }
  }

  async write(target: Target | undefined): Promise<void> {
    await this.settings.set(SETTING, target ? await this.secrets.seal(JSON.stringify(target), SETTING) : '')
  }
}
