import { z } from 'zod'
import { commandSettings } from './command'
import { httpSettings } from './http'
import { mcpDraft, mcpSettings } from './mcp'
import { connectionName } from './provider'
import { a2aSettings, agentSettings } from './remote'
import { sqlDraft, sqlSettings } from './sql'

const SAMPLE_PREFIX = 'sample-'

export const toolConnectionName = connectionName.refine(
  (name) => !name.startsWith(SAMPLE_PREFIX),
  `Names that begin with ${SAMPLE_PREFIX} are kept for the bundled samples. Choose another.`,
)

/** One entry of the config file's `tools`. */
export const toolSettings = z.discriminatedUnion(
  'type',
  [mcpSettings, httpSettings, sqlSettings, commandSettings, a2aSettings, agentSettings],
  {
    error: chooseType,
  },
)
export type ToolSettings = z.infer<typeof toolSettings>
export type ToolType = ToolSettings['type']

const named = { name: toolConnectionName }

/** What Settings may save: nothing that runs a program. A secret that is given as `HIDDEN` stays as it is stored. */
export const toolDraft = z.discriminatedUnion(
  'type',
  [
    mcpDraft.extend(named),
    httpSettings.extend(named),
    sqlDraft.extend(named),
    a2aSettings.extend(named),
    agentSettings.extend(named),
  ],
  {
    error: chooseType,
  },
)
export type ToolDraft = z.infer<typeof toolDraft>

function chooseType(issue: z.core.$ZodRawIssue): string | undefined {
  return Array.isArray(issue.options) ? `Choose one of ${issue.options.join(', ')}.` : undefined
}
