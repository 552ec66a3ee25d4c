import type { fromMarkdown } from 'mdast-util-from-markdown'

export type MarkdownNode = ReturnType<typeof fromMarkdown> | ReturnType<typeof fromMarkdown>['children'][number]

/** A node and all that is nested in it, in the order of the page. */
export function nodesIn(node: MarkdownNode): MarkdownNode[] {
  return [node, ...('children' in node ? node.children.flatMap(nodesIn) : [])]
}
