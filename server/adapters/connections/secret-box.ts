import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { TreelineError } from '@/server/core/treeline-error'
import type { SettingsStore } from '@/server/engine/connections'

const cipher = 'aes-256-gcm'
const nonceLength = 12
const authTagLength = 16
const shortestKey = 32
/** A setting that holds nothing secret, sealed, by which a wrong key is known before it is used. */
const check = 'key-check'
const howToMakeOne = 'To make one: openssl rand -base64 32'

export interface SecretBoxOptions {
  dataDir: string
  env: NodeJS.Dict<string>
  settings: SettingsStore
}

/**
 * Encrypts secrets with a key that is kept apart, so that a copy of the database gives none away. The key is
 * `TREELINE_SECRET_KEY`, or else the text of a file, which is made when first needed and never replaced.
 * A secret opens only for the `purpose` that it was sealed for.
 */
export class SecretBox {
  private readonly keyFile: string
  private readonly givenKey: string | undefined
  private readonly settings: SettingsStore

  constructor({ dataDir, env, settings }: SecretBoxOptions) {
    this.keyFile = join(dataDir, 'secrets.key')
    this.givenKey = env.TREELINE_SECRET_KEY?.trim() || undefined
    this.settings = settings
    if (this.givenKey && this.givenKey.length < shortestKey) {
      throw new TreelineError(
        'bad-input',
        `TREELINE_SECRET_KEY needs ${shortestKey} characters or more. ${howToMakeOne}`,
      )
    }
  }

  /** Ends a sentence that says which secret does not open, and leads on to another way out. */
  get whyLocked(): string {
    return this.givenKey
      ? 'because TREELINE_SECRET_KEY is not the key that it was saved with. Set that key and restart Treeline'
      : `because ${this.keyFile} is missing or has changed. Put that file back and restart Treeline`
  }

  /** For a process of a cluster: throws unless it has the key that the others have. The first one sets it. */
  async assertShared(): Promise<void> {
    if (!this.givenKey) {
      const advice = `To keep the secrets of a data folder, use the text of its secrets.key. ${howToMakeOne}`
      throw new TreelineError(
        'bad-input',
        `A cluster needs TREELINE_SECRET_KEY, the same in every server and worker. ${advice}`,
      )
    }
    await this.settings.replace(check, undefined, await this.encrypt(check, check))
    if (await this.opensSavedSecrets()) return
    const advice =
      'Use the key that the other processes have, or the text of secrets.key in the folder that the data came from. If it is lost, see docs/cluster.md.'
    throw new TreelineError('bad-input', `TREELINE_SECRET_KEY is not the key of this database's secrets. ${advice}`)
  }

  /** Also true if none has been saved. */
  async opensSavedSecrets(): Promise<boolean> {
    const sealed = await this.settings.get(check)
    return sealed === undefined || (await this.open(sealed, check)) !== undefined
  }

  async seal(secret: string, purpose: string): Promise<string> {
    await this.settings.set(check, await this.encrypt(check, check))
    return this.encrypt(secret, purpose)
  }

  /** Undefined if the key is missing, or is not the one that sealed it. */
  async open(sealed: string, purpose: string): Promise<string | undefined> {
    const bytes = Buffer.from(sealed, 'base64')
    const start = nonceLength + authTagLength
    try {
      const decrypt = createDecipheriv(cipher, await this.readKey(), bytes.subarray(0, nonceLength), { authTagLength })
      decrypt.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(nonceLength, start))
      return Buffer.concat([decrypt.update(bytes.subarray(start)), decrypt.final()]).toString()
    } catch {
      return undefined
    }
  }

  private async encrypt(secret: string, purpose: string): Promise<string> {
    const nonce = randomBytes(nonceLength)
    const key = await this.readKey().catch(() => this.createKey())
    const encrypt = createCipheriv(cipher, key, nonce).setAAD(Buffer.from(purpose))
    const encrypted = Buffer.concat([encrypt.update(secret), encrypt.final()])
    return Buffer.concat([nonce, encrypt.getAuthTag(), encrypted]).toString('base64')
  }

  private async readKey(): Promise<Buffer> {
    const text = this.givenKey ?? (await readFile(this.keyFile, 'utf8')).trim()
    if (text.length < shortestKey) throw new Error('The key is too short.')
    return createHash('sha256').update(text).digest()
  }

  private async createKey(): Promise<Buffer> {
    try {
      await mkdir(dirname(this.keyFile), { recursive: true })
      await writeFile(this.keyFile, `${randomBytes(32).toString('base64')}\n`, { flag: 'wx', mode: 0o600, flush: true })
    } catch (cause) {
      const message = `The key cannot be stored, because ${this.keyFile} is damaged or out of reach. Check its permissions, restore it from a backup, or move it away to start a new one.`
      throw new TreelineError('unavailable', message, { cause })
    }
    return this.readKey()
  }
}
