import { isJsonObject, parseJson } from '@/server/core/json'
import type { Fault } from '@/server/core/run/model-call'
import { excerpt } from '@/server/core/run/text'
import { TreelineError } from '@/server/core/treeline-error'
import { readRetryAfter } from '../busy-server'
import { type Complaint, type Diagnosis, diagnoseComplaint } from './diagnose-complaint'
import type { Exchange, WholeResponse } from './exchange'
import { addressOf, type Provider, whereSet } from './provider'

/** Says what went wrong with a call, from what the transport saw and what the provider's package threw. */
export function explainFailure(provider: Provider, model: string, exchange: Exchange, error: unknown): Fault {
  if (error instanceof TreelineError) return { kind: 'refused', message: error.message }

  const { kind, cause, fix, words } =
    diagnoseInterruption(provider, exchange) ?? diagnoseComplaint(provider, model, complaintIn(exchange, error))
  const quoted = words && excerpt(withoutKey(words, provider).replace(/\s+/g, ' ').trim(), 400)
  const message = [`The connection "${provider.name}" (${addressOf(provider)}) ${cause}.`, fix, quoted && `(${quoted})`]

  const fault: Fault = { kind, message: message.filter(Boolean).join(' ') }
  const retryAfter = exchange.response && retryAfterIn(exchange.response)
  if (retryAfter !== undefined) fault.retryAfter = retryAfter
  const turnedAway = (exchange.response?.status ?? 200) >= 300 || (kind !== 'broken' && exchange.received === 0)
  if (exchange.sent && !turnedAway) fault.received = exchange.received
  return fault
}

function diagnoseInterruption(provider: Provider, exchange: Exchange): Diagnosis | undefined {
  const { stopped, sent, networkError, timeout } = exchange
  const checkAddress = `check its address ${whereSet(provider, 'baseUrl')}`
  if (stopped === 'aborted') return { kind: 'broken', cause: 'was told to stop' }
  if (stopped === 'too-large') {
    return { kind: 'broken', cause: 'sent a reply of more than 10 MB', fix: 'Lower maxOutputTokens on the node.' }
  }
  if (stopped === 'silent' && sent) {
    const fix = 'If the model needs longer, raise timeout on the node.'
    return { kind: 'broken', cause: `was silent for ${timeout / 1000} s`, fix }
  }
  if (stopped !== 'silent' && !networkError) return undefined

  const code = networkError && 'code' in networkError ? String(networkError.code) : ''
  const words = networkError?.message || code
  if (sent) return { kind: 'broken', cause: 'broke off before its reply was complete', fix: 'Try again.', words }

  const unreachable = (cause: string, fix: string): Diagnosis => ({ kind: 'unreachable', cause, fix, words })
  if (code === 'ECONNREFUSED') return unreachable('refused the connection', `Start the server, or ${checkAddress}.`)
  if (code === 'ENOTFOUND' || code.startsWith('EAI_')) {
    return unreachable('has a host name that was not found', `Check the network, and ${checkAddress}.`)
  }
  if (/CERT|SIGNATURE|ISSUER/.test(code)) {
    const fix = 'If it comes from your own authority, name its certificate file in NODE_EXTRA_CA_CERTS.'
    return unreachable('has a TLS certificate that is not trusted', fix)
  }
  if (/SSL|TLS|EPROTO/.test(code)) {
    return unreachable('does not speak TLS', 'If it serves plain HTTP, begin its address with http://.')
  }
  return unreachable('could not be reached', `Check the network and any proxy, and ${checkAddress}.`)
}

function complaintIn({ response, streamed }: Exchange, error: unknown): Complaint {
  if (response) {
    const { status, headers } = response
    const text = response.body.toString('utf8', 0, 100_000)
    if (status >= 300) return { status, text, location: headers.location?.toString() }
    const body = parseJson(text)
    if (isJsonObject(body) && body.error) return { status: statusIn(body.error), text }
    if (/^\s*</.test(text)) return { text }
    if (streamed) return { text: '', ignoredStream: true }
  }
  // What a provider reports inside a stream arrives as plain data. The packages' own errors can quote the model.
  if (!(error instanceof Error)) return { status: statusIn(error), text: JSON.stringify(error) ?? '' }
  const reported = 'responseBody' in error && typeof error.responseBody === 'string' && !response
  if (reported) return { status: statusIn(error), text: String(error.responseBody) }
  return { text: error.message, unreadable: true }
}

function statusIn(error: unknown): number | undefined {
  const status = isJsonObject(error) ? Number(error.statusCode ?? error.code) : Number.NaN
  return status >= 400 && status < 600 ? status : undefined
}

function retryAfterIn({ headers, body }: WholeResponse): number | undefined {
  // Google gives the delay in the body.
  const delay = /"retryDelay":\s*"([\d.]+)s"/.exec(body.toString('utf8', 0, 10_000))?.[1]
  const waits = [Number(headers['retry-after-ms']), readRetryAfter(headers['retry-after']), Number(delay) * 1000]
  const wait = waits.find(Number.isFinite)
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait))
}

function withoutKey(text: string, { apiKey }: Provider): string {
  if (!apiKey) return text
  const spellings = [apiKey, encodeURIComponent(apiKey), JSON.stringify(apiKey).slice(1, -1)]
  return spellings.reduce((scrubbed, spelling) => scrubbed.replaceAll(spelling, '•••'), text)
}
