import { formatCount } from '@/server/core/format'
import type { CommonOptions } from './common-options'
import { EXIT, reportFailure } from './exit'
import { print, printJson } from './terminal'
import { problemLine, readTreeFile } from './tree-file'

/** Every file is checked, whatever is wrong with those before it. */
export async function validate(files: string[], { json = false }: CommonOptions): Promise<void> {
  for (const file of new Set(files)) {
    const code = await validateFile(file, json).catch((error) => reportFailure(error, json, { file }))
    if (code !== EXIT.done) process.exitCode = code
  }
}

async function validateFile(file: string, json: boolean): Promise<number> {
  const { tree, problems } = await readTreeFile(file)
  if (json) {
    printJson({ file, problems, tree: tree ?? null })
  } else {
    for (const problem of problems) print(problemLine(file, problem))
    if (tree) {
      const shape = `${formatCount(tree.nodes.length, 'node')}, with ${tree.root} at the root`
      print(`${file} is a valid tree: ${shape}. Its models and tools are looked up only when it runs.`)
    }
  }
  return tree ? EXIT.done : EXIT.badInput
}
