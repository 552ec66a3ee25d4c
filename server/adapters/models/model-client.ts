import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3Prompt,
} from '@ai-sdk/provider'
import type { ModelRequest, ToolSchema } from '@/server/core/run/model-call'
import { adaptChatRequest, reasoningDetails } from './chat-dialects'
import { messageConverter, plainId } from './convert-messages'
import { addressOf, ownAddresses, type Provider } from './provider'
import { geminiSchema, portableSchema } from './tool-schemas'
import type { Transport } from './transport'

/** A provider package's model, and the way to ask it. */
export interface ModelClient {
  model: LanguageModelV3
  optionsFor(request: ModelRequest): LanguageModelV3CallOptions
}

export type Protocol = 'anthropic' | 'google' | 'responses' | 'openai-chat' | 'compatible-chat'

export function protocolOf(provider: Provider, model: string): Protocol {
  if (provider.type === 'anthropic' || provider.type === 'google') return provider.type
  const atOpenAi = addressOf(provider) === ownAddresses.openai
  if ((provider.api ?? (atOpenAi ? 'responses' : 'chat')) === 'responses') return 'responses'
  // Behind any gateway, OpenAI's newer models refuse `max_tokens` and `temperature`. Its own package knows which.
  return atOpenAi || /^(o\d|gpt-\d)/.test(model) ? 'openai-chat' : 'compatible-chat'
}

export async function openModelClient(provider: Provider, id: string, transport: Transport): Promise<ModelClient> {
  const protocol = protocolOf(provider, id)
  // Some open models put meaning in their ids, and must see them unchanged.
  const convertMessages = messageConverter(protocol === 'compatible-chat' ? (callId) => callId : plainId)
  const convertSchema = protocol === 'google' || id.includes('gemini') ? geminiSchema : portableSchema
  const tools = new WeakMap<ToolSchema, LanguageModelV3FunctionTool>()

  function convertTool(tool: ToolSchema): LanguageModelV3FunctionTool {
    const converted = tools.get(tool) ?? {
      type: 'function',
      name: tool.name,
      description: tool.description,
      inputSchema: convertSchema(tool.inputSchema),
      // The Responses API would otherwise make every optional argument required.
      strict: protocol === 'responses' ? false : undefined,
    }
    tools.set(tool, converted)
    return converted
  }

  return {
    model: await loadModel(protocol, provider, id, transport),
    optionsFor(request) {
      const prompt = convertMessages(request.system, request.messages)
      return {
        prompt: protocol === 'anthropic' ? withCacheMarks(prompt) : prompt,
        tools: request.tools.length > 0 ? request.tools.map(convertTool) : undefined,
        temperature: request.temperature,
        maxOutputTokens: request.maxOutputTokens,
        providerOptions: protocol === 'responses' ? { openai: { store: false } } : undefined,
      }
    },
  }
}

/** Writing to the cache costs extra, so a conversation is marked only once it has gone past a single turn. */
function withCacheMarks(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const goesOn = prompt.some((message) => message.role === 'assistant')
  return prompt.map((message, index) =>
    message.role === 'system' || (goesOn && index === prompt.length - 1)
      ? { ...message, providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } }
      : message,
  )
}

/** Google takes the model in the address, and a tree must not be able to steer a request elsewhere with its name. */
function asPathSegment(id: string): string {
  return encodeURIComponent(id.replace(/^models\//, ''))
}

async function loadModel(protocol: Protocol, provider: Provider, id: string, { fetch }: Transport) {
  // Given no key or address, a package would take one from the environment.
  const settings = { baseURL: addressOf(provider), apiKey: provider.apiKey ?? '', fetch }
  switch (protocol) {
    case 'anthropic':
      return (await import('#ai-sdk/anthropic')).createAnthropic(settings).messages(id)
    case 'google':
      return (await import('#ai-sdk/google')).createGoogleGenerativeAI(settings).chat(asPathSegment(id))
    case 'responses':
      return (await import('#ai-sdk/openai')).createOpenAI(settings).responses(id)
    case 'openai-chat':
      return (await import('#ai-sdk/openai')).createOpenAI(settings).chat(id)
    case 'compatible-chat': {
      const { createOpenAICompatible } = await import('#ai-sdk/openai-compatible')
      const { host } = new URL(settings.baseURL)
      return createOpenAICompatible({
        ...settings,
        // The package files Gemini's thought signatures under this name, but sends back only those under `google`.
        name: 'google',
        includeUsage: true,
        metadataExtractor: reasoningDetails,
        transformRequestBody: (request) => adaptChatRequest(host, request),
      }).chatModel(id)
    }
  }
}
