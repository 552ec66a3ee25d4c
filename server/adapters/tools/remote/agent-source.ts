import type { RemoteSettings } from '@/server/core/connections/remote'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import { BRIEF_TOOL } from '@/server/core/run/remote-agent'
import { MAX_RESULT_LENGTH } from '@/server/core/run/request-limits'
import { buildRequest } from '../http/build-request'
import { type Progress, sendRequest } from '../http/send-request'
import { LazyDispatcher } from '../lazy-dispatcher'
import { failed, isRefusal, notSent, waitAskedBy } from '../outcomes'
import type { SourceContext, ToolSource } from '../tool-source'
import { asResult } from './result'

/** With these an endpoint says that it is the brief that is at fault. */
const CANNOT = [400, 413, 422]
/** So it answers an Idempotency-Key that it is still at work on. */
const CONFLICT = 409

/** A plain HTTP endpoint: it is posted `{brief, attachments}`, and the body of its reply is the result. */
export function agentSource(settings: RemoteSettings, { env }: SourceContext): ToolSource {
  const { host } = new URL(settings.url)
  const dispatcher = new LazyDispatcher(env)

  function outcomeOf({ sent, reply, error }: Progress): ToolOutcome {
    const cause = error?.message || error?.code
    if (!sent) return { type: 'unsent', reason: `${host} could not be reached: ${cause}.` }
    if (!reply || error) return { type: 'lost', reason: `${host} was sent the brief, and gave no result: ${cause}.` }
    const { status, headers, body } = reply
    if (status === 200 || status === 201 || status === 204) return asResult(body)
    if (CANNOT.includes(status)) return failed(body || `HTTP ${status}.`)
    const didNothing = isRefusal(status) && status !== CONFLICT
    const reason = `${host} answered HTTP ${status}. ${body}`.trim()
    return { type: didNothing ? 'unsent' : 'lost', reason, retryAfter: waitAskedBy(status, headers['retry-after']) }
  }

  return {
    tools: [BRIEF_TOOL],
    maxOutputLength: MAX_RESULT_LENGTH,
    list: async () => [BRIEF_TOOL],
    async call(_tool, { message }, { files = [], key, signal }) {
      const body = { brief: message, attachments: files.map((file) => ({ ...file })) }
      const request = buildRequest(settings, { method: 'POST' }, body, key)
      return dispatcher
        .get()
        .then(async (opened) => outcomeOf(await sendRequest(opened, request, signal, MAX_RESULT_LENGTH)), notSent)
    },
    close: () => dispatcher.close(),
  }
}
