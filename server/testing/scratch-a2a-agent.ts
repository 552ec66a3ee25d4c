import { randomUUID } from 'node:crypto'
import { AgentCard, type Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk'
import { LegacyJsonRpcTransportHandler } from '@a2a-js/sdk/compat/v0_3/server'
import {
  AgentEvent,
  type AgentExecutor,
  DefaultRequestHandler,
  InMemoryTaskStore,
  JsonRpcTransportHandler,
  ServerCallContext,
} from '@a2a-js/sdk/server'
import { scratchApi } from './scratch-api'

/** How a task goes on: to a `state`, with what the agent `says`, and the parts of an artifact that it `makes`. */
export interface AgentMove {
  state: string
  says?: string
  makes?: object[]
}

/** Its card names a host that does not exist, as cards behind a proxy often do. */
const CARD_URL = 'http://agent.invalid/rpc'

/** An agent on the official SDK's own server, in either version of the protocol. */
export async function scratchA2aAgent(think: (message: Message) => AgentMove | Promise<AgentMove>, version = '1.0') {
  const messages: Message[] = []
  const cancelled: string[] = []
  const executor: AgentExecutor = {
    async execute({ userMessage, taskId, contextId }, bus) {
      messages.push(userMessage)
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } })))
      const { state, says, makes } = await think(userMessage)
      const artifact = { artifactId: 'result', parts: makes }
      if (makes)
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, artifact })))
      const message = says && { messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text: says }] }
      const status = { state: `TASK_STATE_${state}`, message }
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })))
      bus.finished()
    },
    async cancelTask(taskId, bus) {
      cancelled.push(taskId)
      bus.publish(
        AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, status: { state: 'TASK_STATE_CANCELED' } })),
      )
      bus.finished()
    },
  }

  const about = {
    name: 'Carrier',
    description: 'Ships things.',
    version: '1',
    capabilities: {},
    skills: [],
    defaultInputModes: [],
    defaultOutputModes: [],
  }
  const card = {
    ...about,
    supportedInterfaces: [{ url: CARD_URL, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  }
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(card), new InMemoryTaskStore(), executor)
  const isOld = version === '0.3'
  const rpc = isOld ? new LegacyJsonRpcTransportHandler(handler) : new JsonRpcTransportHandler(handler)
  /** For the next requests, in turn: a status with which to turn it away, or undefined to serve it. */
  const refusals: (number | undefined)[] = []
  const site = await scratchApi(async (response, request) => {
    const refusal = refusals.shift()
    if (refusal) response.writeHead(refusal, { 'retry-after': '0.01' }).end()
    else if (request.url === '/rpc')
      response.end(JSON.stringify(await rpc.handle(request.body, new ServerCallContext())))
    else if (request.url !== '/.well-known/agent-card.json') response.writeHead(404).end()
    else response.end(JSON.stringify(isOld ? { ...about, url: CARD_URL, protocolVersion: '0.3.0' } : card))
  })
  return { ...site, messages, cancelled, refusals }
}
