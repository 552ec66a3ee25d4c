import { posix } from 'node:path'
import { z } from 'zod'
import { refuse } from '@/server/core/treeline-error'
import { runTests } from './run-tests'
import { readFile, sampleTool } from './sample-tool'

const CHANGELOG = 'CHANGELOG.md'
const MAX_FILE_LENGTH = 100_000

const path = z.string().describe('From the root of the project, as list_files gives it.')

export const REPO_TOOLS = [
  sampleTool({
    name: 'list_files',
    description: 'Lists all the files of the project, a small JavaScript library.',
    readOnly: true,
    input: {},
    run: (_args, files) => [...files.keys()],
  }),

  sampleTool({
    name: 'read_file',
    description: 'Gives the whole text of one file of the project.',
    readOnly: true,
    input: { path },
    run: ({ path }, files) => readFile(files, posix.normalize(path)),
  }),

  sampleTool({
    name: 'edit_file',
    description: 'Replaces one passage of a file in src/, and gives the file as it then is. Tests cannot be edited.',
    readOnly: false,
    autoApprove: true,
    input: {
      path,
      oldText: z.string().min(1).describe('The passage, exactly as the file has it. It must occur only once.'),
      newText: z.string().max(MAX_FILE_LENGTH).describe('What takes its place.'),
    },
    run({ path, oldText, newText }, files) {
      const name = posix.normalize(path)
      const text = readFile(files, name)
      if (!name.startsWith('src/')) refuse('Only files in src/ can be edited.')
      // Git may have checked the sample out with CRLF, which a model does not send.
      const parts = text.replaceAll('\r\n', '\n').split(oldText.replaceAll('\r\n', '\n'))
      if (parts.length === 1) refuse(`${name} does not have oldText. Read the file, and copy the passage exactly.`)
      if (parts.length > 2) refuse(`${name} has oldText ${parts.length - 1} times. Give a longer passage.`)
      const edited = parts.join(newText)
      if (edited.length > MAX_FILE_LENGTH) refuse(`A file can have at most ${MAX_FILE_LENGTH} characters.`)
      files.set(name, edited)
      return edited
    },
  }),

  sampleTool({
    name: 'run_tests',
    description: "Runs all the project's tests, and reports on each. It returns an error if any fails.",
    readOnly: true,
    input: {},
    async run(_args, files, signal) {
      const { passed, report } = await runTests(files, signal)
      return passed ? report : refuse(report)
    },
  }),

  sampleTool({
    name: 'release',
    description: 'Releases the code as it stands under the next patch version, with an entry in the changelog.',
    readOnly: false,
    input: { notes: z.string().min(1).max(1000).describe('One or two sentences on what has changed for users.') },
    async run({ notes }, files, signal) {
      const { passed, report } = await runTests(files, signal)
      if (!passed) refuse(`Nothing was released, because the tests do not pass.\n${report}`)
      const changelog = readFile(files, CHANGELOG)
      const latest = /^## (\d+\.\d+)\.(\d+)/m.exec(changelog) ?? refuse(`${CHANGELOG} names no version.`)
      const version = `${latest[1]}.${Number(latest[2]) + 1}`
      const [title, entries] = [changelog.slice(0, latest.index), changelog.slice(latest.index)]
      files.set(CHANGELOG, `${title}## ${version}\n\n${notes.trim()}\n\n${entries}`)
      return { status: 'released', version }
    },
  }),
]
