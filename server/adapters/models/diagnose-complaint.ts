import { isJsonObject, type Json, parseJson } from '@/server/core/json'
import type { Fault } from '@/server/core/run/model-call'
import { isBusyStatus } from '../busy-server'
import { addressOf, type Provider, whereSet } from './provider'

/** What a provider sent in place of a reply. */
export interface Complaint {
  /** Absent for an error inside a 200 that gives no code. */
  status?: number
  text: string
  location?: string
  /** It was asked for a stream, and sent one whole body. */
  ignoredStream?: true
  /** `text` is not the provider's own, but says why its reply could not be read. */
  unreadable?: true
}

export interface Diagnosis {
  kind: Fault['kind']
  /** Completes "The connection ...". */
  cause: string
  fix?: string
  /** Words from elsewhere, which may hold a secret. */
  words?: string
}

// Statuses do not tell these apart, and each provider has its own wording.
const noCredit = /insufficient.(quota|balance|credits|funds)|credit balance|billing_hard_limit|API usage limits/i
const wrongKey = /API_KEY_INVALID|invalid.(x-)?api.key|API key (not valid|expired)|authentication_error/i
const tooLong =
  /context.(length|window|size|limit)|(prompt|input) (is )?too long|input token count.{0,40}exceeds|maximum (model|prompt) length|reduce the length of the messages|`inputs` tokens \+/i
const noTools =
  /not support (tools|tool.(use|call)|function.call)|support tool use|(tools?|tool.(use|calling)|function.calling)\W{0,3} (is|are) (not (supported|enabled)|unsupported)|enable-auto-tool-choice|requires --jinja/i
const unknownModel =
  /model_not_found|(invalid|unknown|no such).model|not a valid model|"model: |\bmodels?\b.{0,120}(not found|not exist|decommissioned)/i
const tooMuchOutput = /max_(completion_|output_)?tokens|maxOutputTokens/
const overloaded = /overloaded|rate.limit|RESOURCE_EXHAUSTED|insufficient_system_resource|at capacity/i

export function diagnoseComplaint(provider: Provider, model: string, complaint: Complaint): Diagnosis {
  const { status, text } = complaint
  const where = whereSet(provider)
  const whereKey = whereSet(provider, 'apiKey')
  const whereAddress = whereSet(provider, 'baseUrl')
  const isPage = /^\s*</.test(text)
  const said = isPage ? undefined : (messageIn(parseJson(text)) ?? text)
  const words = [status, said].filter(Boolean).join(': ')
  const found = (kind: Fault['kind'], cause: string, fix?: string): Diagnosis => ({ kind, cause, fix, words })
  const says = (pattern: RegExp) => !isPage && pattern.test(text)

  if (complaint.unreadable) {
    const fix = provider.stream === false || !model ? undefined : `If it happens often, try stream: false ${where}.`
    return found('broken', 'sent a reply that is incomplete or cannot be read', fix)
  }
  if (complaint.ignoredStream) return found('refused', 'did not stream its reply', `Set stream: false ${where}.`)
  if (status && status < 400) {
    const fix = `Redirects are not followed: give the final address ${whereAddress}.`
    return { ...found('refused', 'answered with a redirect', fix), words: `${status}: ${complaint.location}` }
  }
  if (status === 402 || says(noCredit)) {
    return found('refused', 'has no credit left', 'Add credit or raise the spending limit with the provider.')
  }
  if (status === 429 && says(/request too large/i)) {
    const fix = 'Lower maxOutputTokens on the node, or raise the limit with the provider.'
    return found('refused', 'allows fewer tokens a minute than this one call needs', fix)
  }
  if (status === 429) return found('busy', 'is limiting the rate of calls', `If it lasts, lower concurrency ${where}.`)
  if (says(tooLong) && says(/max_(completion_|new_)?tokens|in the completion|output tokens/i)) {
    const fix = `Lower maxOutputTokens on the node, or set contextWindow to its true size ${where}.`
    return found('no-room', `cannot fit the conversation and its reply in the window of "${model}"`, fix)
  }
  if (status === 413 || says(tooLong)) {
    const fix = `Send less, choose a model with a larger window, or set contextWindow to its true size ${where}.`
    return found('too-long', `cannot fit the conversation in the window of "${model}"`, fix)
  }
  if (isBusyStatus(status) || says(overloaded)) {
    return found('busy', 'is overloaded or away', 'Try again later.')
  }
  if (status === 401 || says(wrongKey)) {
    return provider.apiKey
      ? found('refused', 'did not accept the key', `Correct the key ${whereKey}.`)
      : found('refused', 'needs a key', `Add one ${whereKey}.`)
  }
  if (says(noTools)) {
    const fix = `Choose a model that does, or set tools: false ${where} and use it only for agents without tools.`
    return found('no-tools', `says that "${model}" takes no tools`, fix)
  }
  if (model && says(unknownModel)) {
    return found('refused', `has no model "${model}"`, 'Check the name: Settings lists the models that it has.')
  }
  if (status === 403)
    return found('refused', 'denied access', `Check the key ${whereKey}, and what it is allowed to use.`)
  if (status === 404 || status === 405 || (isPage && !status) || says(/unexpected endpoint/i)) {
    const hint = /\/v\d/.test(addressOf(provider)) ? '' : ': it usually ends in /v1'
    const cause = isPage ? 'answered with a web page, not as an API' : `has no ${provider.type} API at that address`
    return found('refused', cause, `Check its type, and its address ${whereAddress}${hint}.`)
  }
  if (!status || status >= 500 || status === 408) return found('broken', 'failed during the call', 'Try again.')
  return found(
    'refused',
    'rejected the request',
    says(tooMuchOutput) ? 'Change maxOutputTokens on the node.' : undefined,
  )
}

function messageIn(body: Json | undefined): string | undefined {
  if (typeof body === 'string') return body
  if (Array.isArray(body)) return messageIn(body[0])
  return isJsonObject(body) ? messageIn(body.error ?? body.message ?? body.detail) : undefined
}
