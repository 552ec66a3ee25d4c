import { formatCount } from '@/server/core/format'
import type { CommonOptions } from './common-options'
import { EXIT } from './exit'
import { print, printJson } from './terminal'
import { problemLine, readTreeFile } from './tree-file'

export async function validate(file: string, options: CommonOptions): Promise<void> {
  const { tree, problems } = await readTreeFile(file)
  if (options.json) {
    printJson({ problems, tree: tree ?? null })
  } else {
    for (const problem of problems) print(problemLine(file, problem))
    if (tree) {
      const shape = `${formatCount(tree.nodes.length, 'node')}, with ${tree.root} at the root`
      print(`${file} is a valid tree: ${shape}. Its models and tools are looked up only when it runs.`)
    }
  }
  process.exitCode = tree ? EXIT.done : EXIT.badInput
}
