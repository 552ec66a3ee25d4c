import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createTRPCClient, httpLink } from '@trpc/client'
import type { AppRouter } from '../api/router'
import { type ModelServer, type ModelServerOptions, startModelServer } from './model-server/model-server'
import type { Script } from './model-server/script'
import { TreelineProcess } from './treeline-process'

export interface TestServerOptions {
  /** The contents of `treeline.config.yaml`. */
  config?: object
  env?: Record<string, string>
  /** A data folder to start from a copy of. */
  data?: string
  /** More flags for `serve`. */
  flags?: string[]
}

/** A real `treeline serve`, on a scratch data folder and a free port, that can be killed and started again. */
export class TestServer {
  /** Its working directory. */
  readonly folder = mkdtempSync(join(tmpdir(), 'treeline-test-'))
  readonly data = join(this.folder, 'data')
  url = ''
  signInUrl = ''
  token = ''
  process: TreelineProcess
  private models?: ModelServer

  private constructor(private readonly options: TestServerOptions) {
    if (options.config) writeFileSync(join(this.folder, 'treeline.config.yaml'), JSON.stringify(options.config))
    if (options.data) cpSync(options.data, this.data, { recursive: true })
    this.process = this.spawn('0')
  }

  static async start(options: TestServerOptions = {}): Promise<TestServer> {
    const server = new TestServer(options)
    await server.ready()
    return server
  }

  /** The procedures, called as the owner. */
  get api() {
    const headers = { authorization: `Bearer ${this.token}` }
    return createTRPCClient<AppRouter>({ links: [httpLink({ url: `${this.url}/api/trpc`, headers })] })
  }

  /** Sends a request to a route of `/api/v1` as the owner, with the body as it is given. */
  fetch(route: string, init: RequestInit = {}): Promise<Response> {
    const [method, path] = route.split(' ')
    const headers = { authorization: `Bearer ${this.token}`, ...init.headers }
    return fetch(`${this.url}/api/v1${path}`, { ...init, method, headers })
  }

  /** The same with JSON both ways: `rest('POST /runs', { … })`. */
  async rest(route: string, body?: unknown) {
    const response = await this.fetch(route, { body: JSON.stringify(body) })
    return { status: response.status, body: await response.json() }
  }

  /** Starts a run, and returns it once it has ended or waits for a person. */
  async run(input: object) {
    const { status, body } = await this.rest('POST /runs', input)
    if (status !== 200) throw new Error(body.error.message)
    return this.settled(body.id)
  }

  async settled(runId: string) {
    return (await this.rest(`GET /runs/${runId}?wait=60`)).body
  }

  /** Starts a strict model server, and makes it the default model, `test/test-model`, at $1 a million tokens. */
  async connectModels(script: Script, options?: ModelServerOptions): Promise<ModelServer> {
    this.models = await startModelServer(script, options)
    const prices = { '*': { input: 1, output: 1 } }
    await this.api.connections.save.mutate({ name: 'test', ...this.models.provider(), prices })
    await this.api.connections.setDefaultModel.mutate({ model: 'test/test-model' })
    return this.models
  }

  /** As `kill -9` does. */
  async kill(): Promise<void> {
    await this.process.signal('SIGKILL')
  }

  /** Kills it if it is alive, and starts it again on the same folder and port, where open pages will find it. */
  async restart(): Promise<void> {
    await this.kill()
    this.process = this.spawn(new URL(this.url).port)
    await this.ready()
  }

  async close(): Promise<void> {
    await this.kill()
    await this.models?.close()
    rmSync(this.folder, { recursive: true, force: true })
  }

  private spawn(port: string): TreelineProcess {
    const { flags = [], env } = this.options
    const args = ['serve', '--json', '--data', this.data, '--port', port, ...flags]
    return new TreelineProcess(args, { cwd: this.folder, env })
  }

  private async ready(): Promise<void> {
    const { url, signIn } = JSON.parse(await this.process.printed('stdout', /^\{.*\}$/m))
    this.url = url
    this.signInUrl = signIn
    this.token = new URL(signIn).searchParams.get('token') ?? ''
  }
}
