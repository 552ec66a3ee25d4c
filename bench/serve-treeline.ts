import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { request } from 'undici'
import { stringify } from 'yaml'
import type { ProviderSettings } from '@/server/core/connections/provider'
import { packageRoot } from '@/server/package-root'
import { MeasuredProcess } from './measured-process'

export type Served = Awaited<ReturnType<typeof serveTreeline>>

interface Sending {
  method?: 'GET' | 'POST' | 'DELETE'
  body?: object
  accept?: string
  signal?: AbortSignal
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}

/** A real `treeline serve`, whose default model is the mock that `provider` points to. */
export async function serveTreeline(folder: string, provider: Partial<ProviderSettings>, tools: object = {}) {
  const mock = { type: 'openai-compatible', stream: false, prices: { '*': { input: 0.1, output: 0.1 } }, ...provider }
  const config = { defaultModel: 'mock/mock', providers: { mock }, tools }
  writeFileSync(join(folder, 'treeline.config.yaml'), stringify(config))
  const args = ['serve', '--json', '--port', '0', '--data', folder]
  const process = new MeasuredProcess(join(packageRoot, 'bin', 'treeline.js'), args, folder)
  const signIn = new URL(JSON.parse(await process.ready()).signIn)
  const authorization = `Bearer ${signIn.searchParams.get('token')}`

  async function open(path: string, { body, method = body ? 'POST' : 'GET', accept = '*/*', signal }: Sending = {}) {
    const options = { method, headers: { authorization, accept }, body: JSON.stringify(body), signal }
    const { statusCode, body: reply } = await request(signIn.origin + path, options)
    if (statusCode >= 300) throw new Refusal(statusCode, `${path} answered ${statusCode}: ${await reply.text()}`)
    return reply
  }

  return {
    process,
    origin: signIn.origin,
    authorization,
    async api(path: string, body?: object, method?: Sending['method']) {
      return JSON.parse(await (await open(`/api/v1${path}`, { body, method })).text())
    },
    /** All that a run's event stream sends, until the run ends. */
    async watch(runId: string, signal?: AbortSignal): Promise<string> {
      return (await open(`/api/v1/runs/${runId}/events`, { accept: 'text/event-stream', signal })).text()
    },
    /** Fetches a page of the web app as a browser does, with its scripts and styles. */
    async visit(page: string): Promise<void> {
      const files = new Set((await (await open(page)).text()).match(/\/_next\/static\/[^"\\]+/g))
      if (files.size === 0) throw new Error(`${page} is not a page of the web app.`)
      for (const file of files) await (await open(file)).arrayBuffer()
    },
  }
}
