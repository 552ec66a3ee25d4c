import { z } from 'zod'
import { type Json, type JsonObject, parseJson } from '@/server/core/json'
import type { ToolOutcome } from '@/server/core/run/decide/tool-uses'
import type { ToolSchema } from '@/server/core/run/model-call'
import { refuse, TreelineError } from '@/server/core/treeline-error'
import type { OfferedTool } from '../tool-source'
import type { SampleFiles } from './sample-files'

/** `Data` is what the sample's tools work on. */
export interface SampleTool<Data = SampleFiles> extends ToolSchema {
  readOnly: boolean
  /** A write with no approval: always, or when its arguments fit this schema. */
  autoApprove?: true | JsonObject
  run(args: JsonObject, data: Data, signal: AbortSignal): Json | Promise<Json>
}

interface Definition<Shape extends z.ZodRawShape, Data> extends Omit<SampleTool, 'inputSchema' | 'run'> {
  input: Shape
  run(args: z.output<z.ZodObject<Shape>>, data: Data, signal: AbortSignal): Json | Promise<Json>
}

export function sampleTool<Shape extends z.ZodRawShape, Data = SampleFiles>(
  definition: Definition<Shape, Data>,
): SampleTool<Data> {
  const { input, run, ...facts } = definition
  const schema = z.object(input)
  const { $schema, ...inputSchema } = z.toJSONSchema(schema, { io: 'input' })
  return { ...facts, inputSchema: inputSchema as JsonObject, run: (args, ...rest) => run(schema.parse(args), ...rest) }
}

export function offerOf({ name, description, inputSchema, readOnly }: SampleTool<never>): OfferedTool {
  return { name, description, inputSchema, hints: { readOnly } }
}

export async function outcomeOf(work: () => Json | Promise<Json>): Promise<ToolOutcome> {
  try {
    const value = await work()
    return { type: 'returned', output: typeof value === 'string' ? value : JSON.stringify(value, null, 2) }
  } catch (error) {
    if (!(error instanceof TreelineError)) throw error
    return { type: 'returned', output: error.message, isError: true }
  }
}

export function readFile(files: SampleFiles, path: string): string {
  return files.get(path) ?? refuse(`There is no ${path}. There are: ${[...files.keys()].join(', ')}.`)
}

export function readRows<Row>(files: SampleFiles, path: string): Row[] {
  const rows = parseJson(readFile(files, path))
  return Array.isArray(rows) ? (rows as Row[]) : refuse(`${path} is damaged. Reset the sample data in Settings.`)
}

export function writeRows(files: SampleFiles, path: string, rows: readonly object[]): void {
  files.set(path, `${JSON.stringify(rows, null, 2)}\n`)
}
