import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { packageRoot } from '../../package-root'
import { nodesIn } from './markdown-nodes'

export interface Example {
  language: string
  /** The file that it is saved as, from `title=NAME` after the language. */
  title?: string
  code: string
  line: number
}

/** Every code block of a page, in order, wherever it is nested. */
export function readExamples(markdown: string): Example[] {
  return nodesIn(fromMarkdown(markdown)).flatMap((node) => {
    if (node.type !== 'code') return []
    const title = /\btitle="?([^\s"]+)/.exec(node.meta ?? '')?.[1]
    return [{ language: node.lang ?? 'text', title, code: `${node.value}\n`, line: node.position?.start.line ?? 0 }]
  })
}

/** The YAML examples in one `##` section of a page of the docs. */
export function yamlUnder(page: string, heading: string): string[] {
  const sections = readFileSync(join(packageRoot, 'docs', page), 'utf8').split(/^## /m)
  const section = sections.find((text) => text.startsWith(`${heading}\n`))
  if (!section) throw new Error(`${page} has no section named ${heading}.`)
  return readExamples(section).flatMap(({ language, code }) => (language === 'yaml' ? code : []))
}
