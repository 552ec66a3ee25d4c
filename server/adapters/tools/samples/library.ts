import { posix } from 'node:path'
import MiniSearch from 'minisearch'
import { z } from 'zod'
import { refuse } from '@/server/core/treeline-error'
import type { SampleFiles } from './sample-files'
import { sampleTool } from './sample-tool'

const MOST_HITS = 5

/** Each starts with its title, then a line on who published it and when. */
function documentsIn(files: SampleFiles) {
  return [...files]
    .filter(([path]) => path.startsWith('documents/'))
    .map(([path, text]) => {
      const [title = '', source = ''] = text.split(/\n\s*\n/, 2).map((part) => part.replace(/^#/, '').trim())
      return { id: posix.parse(path).name, title, source, text }
    })
}

export const LIBRARY_TOOLS = [
  sampleTool({
    name: 'search',
    description:
      `Searches a library of documents about the town of Sampleton by keyword, and lists the ${MOST_HITS} best. ` +
      'It gives only their ids, titles and sources: get the text with read_document.',
    readOnly: true,
    input: { query: z.string().min(1).max(300).describe('A few keywords, in English.') },
    run({ query }, files) {
      const index = new MiniSearch({ fields: ['title', 'text'], storeFields: ['title', 'source'] })
      index.addAll(documentsIn(files))
      const hits = index.search(query, { prefix: true, fuzzy: 0.2, boost: { title: 2 } }).slice(0, MOST_HITS)
      return hits.length > 0 ? hits.map(({ id, title, source }) => ({ id, title, source })) : 'Nothing matches.'
    },
  }),

  sampleTool({
    name: 'read_document',
    description: 'Gives the whole text of one document of the library.',
    readOnly: true,
    input: { id: z.string().describe('As search gives it.') },
    run({ id }, files) {
      const document = documentsIn(files).find((each) => each.id === id.replace(/^\[|\]$/g, ''))
      return document?.text ?? refuse(`There is no document "${id}". Find its id with search.`)
    },
  }),

  sampleTool({
    name: 'publish_report',
    description: 'Publishes a finished report as a new Markdown file, and gives its path.',
    readOnly: false,
    input: {
      name: z
        .string()
        .regex(/^[a-z0-9-]{1,60}$/)
        .describe('A name for the file, of lower-case letters, digits and hyphens, with no extension.'),
      markdown: z.string().min(1).max(100_000).describe('The whole report.'),
    },
    run({ name, markdown }, files) {
      let path = `reports/${name}.md`
      for (let copy = 2; files.has(path); copy++) path = `reports/${name}-${copy}.md`
      files.set(path, markdown)
      return { status: 'published', path }
    },
  }),
]
