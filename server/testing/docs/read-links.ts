import { fromMarkdown } from 'mdast-util-from-markdown'
import { type MarkdownNode, nodesIn } from './markdown-nodes'

/** Where a page's links and images lead, but for those to other sites. */
export function readLinks(markdown: string): string[] {
  return nodesIn(fromMarkdown(markdown))
    .flatMap((node) => ('url' in node ? node.url : []))
    .filter((url) => !URL.canParse(url))
}

/** The anchors that GitHub gives a page's headings. */
export function readAnchors(markdown: string): string[] {
  return nodesIn(fromMarkdown(markdown))
    .filter(({ type }) => type === 'heading')
    .map((heading) =>
      textOf(heading)
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
}

function textOf(heading: MarkdownNode): string {
  return nodesIn(heading)
    .map((node) => ('value' in node ? node.value : ''))
    .join('')
}
