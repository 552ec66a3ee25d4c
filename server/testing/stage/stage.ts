import { expect, onTestFinished } from 'vitest'
import type { Store } from '@/server/adapters/store/open-store'
import type { ProviderSettings } from '@/server/core/connections/provider'
import type { JsonObject } from '@/server/core/json'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { fold } from '@/server/core/run/fold/apply'
import { readTree } from '@/server/core/tree/read-tree'
import { type Clock, systemClock } from '@/server/engine/clock'
import { Engine, type RunOrder } from '@/server/engine/engine'
import type { Models } from '@/server/engine/models'
import type { ToolRequest } from '@/server/engine/tools'
import { FakeClock } from '../fake-clock'
import type { Call, ModelServer } from '../model-server/model-server'
import { scratchConnections } from '../model-server/scratch-connections'
import { scratchModelServer } from '../model-server/scratch-model-server'
import { scratchStore } from '../scratch-store'
import { SHOP_TOOLS, toolsFrom } from '../simulator/shop'
import { type Cast, scriptFor, speakerOf } from './lines'
import { StagedRun } from './staged-run'

/** A dollar for a million tokens in, and ten for a million out. */
const PRICES = { '*': { input: 1, output: 10 } }

/**
 * The real engine, database and provider packages, against the strict model server, for the length of one test. Only
 * the clock and the tools are stand-ins. Its connections are `near`, which is the default, `far` and `unpriced`.
 */
export async function setStage(cast: Cast = {}, near: Partial<ProviderSettings> = {}): Promise<Stage> {
  const server = await scratchModelServer(scriptFor(cast))
  const priced = { ...server.provider(), prices: PRICES }
  const providers = { near: { ...priced, ...near }, far: priced, unpriced: server.provider() }
  const { connections } = await scratchConnections({ config: { defaultModel: 'near/small', providers } })
  const stage = new Stage(server, await scratchStore(), connections)
  onTestFinished(async () => {
    await stage.engine.close()
    expect([...stage.errors, ...server.rejected]).toEqual([])
  })
  return stage
}

/** Puts `lead` and its agents at depth 3, under `top` and `middle`, which pass its result up. */
export function deepTree(lead: JsonObject, agents: JsonObject = {}, tree: JsonObject = {}): JsonObject {
  return { ...tree, supervisors: { top: { children: ['middle'] }, middle: { children: ['lead'] }, lead }, agents }
}

export class Stage {
  readonly clock = new FakeClock()
  readonly errors: unknown[] = []
  /** The tools of the connection `shop`, which a test may change. */
  readonly tools = structuredClone(SHOP_TOOLS)
  /** Every call that has reached a tool. */
  readonly toolCalls: ToolRequest[] = []
  /** Assign to it to change how the tools answer. */
  onTool: (request: ToolRequest) => ToolOutcome | Promise<ToolOutcome> = () => ({
    type: 'returned',
    output: `Receipt ${this.toolCalls.length}`,
  })
  /** From the next `restart` on. */
  maxRuns?: number
  engine: Engine

  constructor(
    readonly server: ModelServer,
    readonly store: Store,
    private readonly models: Models,
  ) {
    this.engine = this.newEngine()
  }

  async start(file: JsonObject | string, order: Partial<RunOrder> = {}): Promise<StagedRun> {
    const yaml = typeof file === 'string' ? file : JSON.stringify(file)
    const { tree, problems } = readTree(yaml)
    if (!tree) throw new Error(JSON.stringify(problems))
    return this.open(await this.engine.start({ yaml, tree, request: 'The request', ...order }))
  }

  async open({ id }: { id: string }): Promise<StagedRun> {
    return new StagedRun(this, fold(await this.store.journal.read(id)))
  }

  /** Starts a run, and waits until it has ended or only a person can move it. */
  async run(...order: Parameters<Stage['start']>): Promise<StagedRun> {
    return (await this.start(...order)).settled()
  }

  async restart(downtime = 0): Promise<void> {
    await this.engine.close()
    this.clock.advance(downtime)
    this.engine = this.newEngine()
    await this.engine.recover()
  }

  calls(node: string): Call[] {
    return this.server.calls.filter((call) => speakerOf(call) === node)
  }

  /** Waits for a node's call to arrive. They count from 0. */
  call(node: string, index = 0): Promise<Call> {
    return this.server.waitFor((call) => call === this.calls(node)[index])
  }

  private newEngine(): Engine {
    const fake = this.clock
    const clock: Clock = {
      now: () => fake.now(),
      soon: systemClock.soon,
      // A test may have moved the clock on before the engine has set its alarm.
      at: (time, fire) => (time > fake.now() ? fake.at(time, fire) : systemClock.at(0, fire)),
    }
    const tools = {
      ...toolsFrom(this.tools),
      call: async (request: ToolRequest) => {
        this.toolCalls.push(request)
        return this.onTool(request)
      },
    }
    const { models, maxRuns } = this
    return new Engine({ ...this.store, models, maxRuns, tools, clock, onError: (error) => this.errors.push(error) })
  }
}
