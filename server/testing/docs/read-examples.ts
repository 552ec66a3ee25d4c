import { fromMarkdown } from 'mdast-util-from-markdown'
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
