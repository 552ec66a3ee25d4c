import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { TreelineProcess } from '../treeline-process'

export interface MemberOptions {
  /** The contents of `treeline.config.yaml`. */
  config?: object
  env?: Record<string, string>
}

/** A server or a worker, as a real process with a folder that it shares with no other. */
export class Member {
  url = ''
  process: TreelineProcess
  private readonly folder = mkdtempSync(join(tmpdir(), 'treeline-member-'))

  constructor(
    readonly name: string,
    private readonly command: 'serve' | 'worker',
    private readonly options: MemberOptions,
  ) {
    writeFileSync(join(this.folder, 'treeline.config.yaml'), JSON.stringify(options.config ?? {}))
    this.process = this.spawn()
  }

  async ready(): Promise<this> {
    const { url, error } = JSON.parse(await this.process.printed('stdout', /^\{.*\}$/m))
    if (error) throw new Error(`${this.name} ended with ${await this.process.exited}: ${error.message}`)
    this.url = url
    return this
  }

  /** Sends a request to a route of `/api/v1` as the owner: `fetch('POST /runs', { … })`. */
  fetch(route: string, body?: unknown, headers = {}, signal?: AbortSignal): Promise<Response> {
    const [method, path] = route.split(' ')
    const authorization = `Bearer ${this.options.env?.TREELINE_TOKEN}`
    const init = { method, headers: { authorization, ...headers }, body: JSON.stringify(body), signal }
    return fetch(`${this.url}/api/v1${path}`, init)
  }

  /** The same, for a request that must succeed. Gives the JSON of its reply. */
  async api(route: string, body?: unknown, headers = {}) {
    const response = await this.fetch(route, body, headers)
    if (!response.ok) throw new Error(`${route} on ${this.name} gave ${response.status}: ${await response.text()}`)
    return response.json()
  }

  /** Starts it again once it has ended, with an empty data folder, as on a new machine. */
  async replace(): Promise<void> {
    await this.process.exited
    rmSync(join(this.folder, 'data'), { recursive: true, force: true })
    this.process = this.spawn()
    await this.ready()
  }

  async close(): Promise<void> {
    await this.process.signal('SIGKILL')
    rmSync(this.folder, { recursive: true, force: true })
  }

  private spawn(): TreelineProcess {
    const args = [this.command, '--json', '--data', 'data', ...(this.command === 'serve' ? ['--port', '0'] : [])]
    return new TreelineProcess(args, { cwd: this.folder, env: this.options.env })
  }
}
