import type { RemoteSettings } from '@/server/core/connections/remote'
import { BRIEF_TOOL } from '@/server/core/run/remote-agent'
import { MAX_RESULT_LENGTH } from '@/server/core/run/request-limits'
import { LazyDispatcher } from '../lazy-dispatcher'
import { notSent } from '../outcomes'
import type { SourceContext, ToolSource } from '../tool-source'

/** An agent that speaks A2A. The SDK is loaded when it is first reached. */
export function a2aSource(settings: RemoteSettings, { name, env }: SourceContext): ToolSource {
  const dispatcher = new LazyDispatcher(env)

  async function connect(signal?: AbortSignal) {
    const { A2aAgent } = await import('./a2a-agent')
    return A2aAgent.connect(name, settings, await dispatcher.get(), signal)
  }

  return {
    tools: [BRIEF_TOOL],
    maxOutputLength: MAX_RESULT_LENGTH,
    list: () => connect().then(() => [BRIEF_TOOL]),
    call: (_tool, { message }, options) =>
      connect(options.signal).then((agent) => agent.brief(String(message), options), notSent),
    close: () => dispatcher.close(),
  }
}
