import pLimit from 'p-limit'
import { type ToolRules, withPolicy } from '@/server/core/connections/tool-rules'
import { refuse } from '@/server/core/treeline-error'
import type { Sample, ToolSource } from '../tool-source'
import { localCopies, type OpenCopy, sharedCopies } from './sample-copies'
import { offerOf, outcomeOf, type SampleTool } from './sample-tool'

/** A sample that starts from the files in examples/data/`subject`. */
export function fileSample(subject: string, summary: string, tools: SampleTool[]): Sample {
  const rules = tools.reduce<ToolRules>(
    (others, { name, readOnly, autoApprove = false }) =>
      withPolicy(others, name, { effect: readOnly ? 'read' : 'write', autoApprove }),
    {},
  )
  return {
    name: `sample-${subject}`,
    summary,
    rules,
    open: (folder, shared) => openFiles(shared ? sharedCopies(subject, shared) : localCopies(subject, folder), tools),
  }
}

function openFiles(openCopy: OpenCopy, tools: SampleTool[]): ToolSource {
  const offered = tools.map(offerOf)
  // A call reads the files, changes them and saves them, with no other call in between.
  const inTurn = pLimit(1)

  return {
    tools: offered,
    list: async () => offered,
    call: (name, args, { signal, rehearsal }) =>
      inTurn(outcomeOf, async () => {
        signal.throwIfAborted()
        const tool = tools.find((each) => each.name === name) ?? refuse(`There is no tool named ${name}.`)
        for (;;) {
          // Each rehearsal has a copy of its own, so that it leaves a real run something to do.
          const copy = await openCopy(rehearsal)
          const files = new Map(copy.files)
          const value = await tool.run(args, files, signal)
          if (await copy.save(files)) return value
        }
      }),
    close: () => inTurn(() => {}),
  }
}
