import { createHash } from 'node:crypto'
import type { ToolDraft, ToolSettings } from '@/server/core/connections/tool-connection'
import { HIDDEN } from '@/server/core/connections/tool-keys'
import { rulesIn, type ToolRules } from '@/server/core/connections/tool-rules'
import { canonicalJson, type JsonObject } from '@/server/core/json'
import { TreelineError } from '@/server/core/treeline-error'
import { FollowedSetting, type SettingsHome } from '../connections/followed-setting'
import type { SecretBox } from '../connections/secret-box'
import { type SecretKeys, withoutSecrets } from './secrets'

export interface SavedConnection {
  shown: ToolDraft
  /** The whole draft, encrypted. Absent if it has no secret. */
  sealed?: string
}

/** The policies that were chosen in Settings. They hold only while the connection has this `identity`. */
export interface Marks {
  name: string
  identity: string
  rules: ToolRules
}

interface Saved {
  connections: SavedConnection[]
  marks: Marks[]
}

/** The tool connections and policies that were chosen in Settings. */
export class SavedTools {
  readonly setting: FollowedSetting<Saved>
  private saved: Saved = { connections: [], marks: [] }

  /** `prepare` returns what puts the connections to use, so that they change in the same instant as their marks. */
  constructor(
    home: SettingsHome,
    private readonly secrets: SecretBox,
    prepare: (connections: SavedConnection[]) => Promise<() => void>,
  ) {
    this.setting = new FollowedSetting(home, 'tools', async (saved) => {
      const putToUse = await prepare(saved.connections)
      this.saved = saved
      putToUse()
    })
  }

  marksOn(name: string): Marks | undefined {
    return this.saved.marks.find((marks) => marks.name === name)
  }

  /** With its secrets. */
  async open({ shown, sealed }: SavedConnection): Promise<ToolDraft> {
    if (!sealed) return shown
    const text = await this.secrets.open(sealed, destinationOf(shown))
    if (text !== undefined) return JSON.parse(text)
    const message = `The secrets of the connection "${shown.name}" cannot be decrypted, ${this.secrets.whyLocked}, or type them again in Settings.`
    throw new TreelineError('unavailable', message)
  }

  save(draft: ToolDraft): Promise<void> {
    return this.setting.change(() => this.with(draft))
  }

  /** `choose` is called once the latest marks are known. */
  mark(choose: () => Marks): Promise<void> {
    return this.setting.change(() => {
      const marks = choose()
      return { ...this.saved, marks: [...this.without(marks.name).marks, marks] }
    })
  }

  remove(name: string): Promise<void> {
    return this.setting.change(() => this.without(name))
  }

  private async with(given: ToolDraft): Promise<Saved> {
    const { readOnly, autoApprove, idempotent, ...draft } = await this.withStoredSecrets(given)
    const shown = withoutSecrets(draft)
    const whole = JSON.stringify(draft)
    const sealed = whole === JSON.stringify(shown) ? undefined : await this.secrets.seal(whole, destinationOf(shown))
    const rules = rulesIn(given)
    const { connections, marks } = this.without(draft.name)
    return {
      connections: [...connections, { shown, sealed }],
      marks: rules ? [...marks, { name: draft.name, identity: identityOf(shown), rules }] : this.saved.marks,
    }
  }

  private async withStoredSecrets(draft: ToolDraft): Promise<ToolDraft> {
    const { url, headers }: SecretKeys = draft
    const keepsUrl = url?.includes(HIDDEN)
    const kept = Object.entries(headers ?? {}).filter(([, value]) => value.includes(HIDDEN))
    if (!keepsUrl && kept.length === 0) return draft

    const earlier = this.saved.connections.find(({ shown }) => shown.name === draft.name)
    // Otherwise anyone who can edit a connection could read its secrets, by pointing it at a server of their own.
    if (!earlier || destinationOf(earlier.shown) !== destinationOf(draft)) {
      throw new TreelineError(
        'bad-input',
        'The name, address or type is new, so no stored secret is used. Type it again.',
      )
    }
    const stored: SecretKeys = await this.open(earlier)
    const restored = kept.map(([name, value]) => {
      if (value === HIDDEN && stored.headers?.[name] !== undefined) return [name, stored.headers[name]]
      throw new TreelineError('bad-input', `Type the whole value of the header ${name}.`)
    })
    return {
      ...draft,
      ...(keepsUrl && { url: stored.url }),
      ...(headers && { headers: { ...headers, ...Object.fromEntries(restored) } }),
    }
  }

  private without(name: string): Saved {
    return {
      connections: this.saved.connections.filter(({ shown }) => shown.name !== name),
      marks: this.saved.marks.filter((marks) => marks.name !== name),
    }
  }
}

function destinationOf(settings: SecretKeys): string {
  return `${settings.type} ${withoutSecrets(settings).url}`
}

/** Changes with whatever could give a tool's name another meaning, and not with a new key or time limit. */
export function identityOf(settings: ToolSettings): string {
  const { name, headers, env, timeout, ...meaning }: JsonObject = withoutSecrets(settings)
  return createHash('sha256').update(canonicalJson(meaning)).digest('base64url')
}
