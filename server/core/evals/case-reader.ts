/** What a case means for one tree, or why it cannot be scored. Nothing is spent on a case that has a problem. */
import { compilePattern } from '../pattern'
import { grants } from '../run/equipment'
import { remoteOf } from '../run/remote-agent'
import { didYouMean, fold, normalName, quote } from '../tree/spelling'
import { indexNodes, type NodeIndex, type Tree } from '../tree/tree'
import { refuse, TreelineError } from '../treeline-error'
import { type Case, type CaseField, hasChecks, linesOf } from './case'
import { ESCALATE, type Match, NONE, type Route, supervisorsOf } from './route'

export interface CaseProblem {
  field: CaseField
  message: string
}

const ARROW = /[-=]*>+|[→›»]/

export class CaseReader {
  private readonly nodes: NodeIndex
  private readonly names: string[]
  /** By their spelling without case, spaces, hyphens or underscores. */
  private readonly alike = new Map<string, string[]>()
  /** Finding the nearest name is slow in a large tree, and a file repeats its mistakes. */
  private readonly advice = new Map<string, string>()

  constructor(private readonly tree: Tree) {
    this.nodes = indexNodes(tree)
    this.names = [...new Set([...this.nodes.keys(), ESCALATE])]
    for (const name of this.names) this.alike.set(fold(name), [...(this.alike.get(fold(name)) ?? []), name])
  }

  problemOf(given: Case): CaseProblem | undefined {
    if (!given.request.trim()) return { field: 'request', message: 'The request is empty.' }
    if (!given.expected.trim() && !hasChecks(given)) {
      return { field: 'expected', message: `It expects nothing. Name the nodes, or write ${ESCALATE} or ${NONE}.` }
    }
    return (
      problemIn('expected', () => this.routeOf(given, 'any-order')) ??
      problemIn('regex', () => compilePattern(given.regex)) ??
      problemIn('calls', () => this.checkTools(linesOf(given.calls)))
    )
  }

  /** Undefined if it leaves the route open. */
  routeOf({ expected }: Case, match: Match): Route | undefined {
    if (!expected.trim()) return undefined
    if (fold(expected) === NONE && !this.alike.has(NONE)) return []
    const words = this.nodes.has(normalName(expected)) ? [expected] : expected.split(ARROW)
    const steps = words.map((word) => this.stepOf(normalName(word)))
    if (steps[0] === this.tree.root) steps.shift()
    for (const step of steps) {
      const node = this.nodes.get(step)
      if (node && node.parent === undefined) refuse(`No supervisor briefs ${quote(step)}. Leave it out.`)
    }
    return match === 'exact' ? this.withSupervisors(steps) : steps
  }

  private stepOf(word: string): string {
    if (this.nodes.has(word)) return word
    if (word === '') refuse('A name is missing beside a ">".')
    const [name, twin] = this.alike.get(fold(word)) ?? []
    if (name && twin) refuse(`${quote(word)} could be ${quote(name)} or ${quote(twin)}. Spell it as the tree does.`)
    if (name) return name
    const advice = this.advice.get(word) ?? didYouMean(word, this.names, 'Name its nodes, with > between them.')
    this.advice.set(word, advice)
    return refuse(`${quote(word)} is not in the tree. ${advice}`)
  }

  /** A node is reached only through its supervisors, so `refunds` can only mean `billing > refunds`. */
  private withSupervisors(steps: Route): Route {
    let open: string[] = []
    return steps.flatMap((step) => {
      if (!this.nodes.has(step)) return step
      const above = supervisorsOf(this.nodes, step)
      const unnamed = above.filter((name) => !open.includes(name))
      open = [...above, step]
      return [...unnamed, step]
    })
  }

  private checkTools(refs: readonly string[]): void {
    for (const ref of refs) {
      const isGranted = this.tree.nodes.some(
        (node) => remoteOf(node) === ref || node.tools.some(({ use }) => grants(use, ref)),
      )
      if (!isGranted) refuse(`No node has the tool ${quote(ref)}. Write it as the tree does: connection/tool.`)
    }
  }
}

function problemIn(field: CaseField, read: () => unknown): CaseProblem | undefined {
  try {
    read()
    return undefined
  } catch (error) {
    if (error instanceof TreelineError) return { field, message: error.message }
    throw error
  }
}
