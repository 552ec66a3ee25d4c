import type { Case } from '@/server/core/evals/case'
import type { CaseReport, EvalPlan, EvalSummary } from '@/server/core/evals/eval'
import type { Page } from '../catalog'
import type { Claim } from '../journal'

/** Of a list that is in ascending order of a number. With no `limit`, all the rest. */
export interface NumberedPage {
  after?: number
  limit?: number
}

/** Where evals are kept. The id of each of an eval's runs begins with its own. */
export interface EvalStore {
  create(summary: EvalSummary, plan: EvalPlan, claim?: Claim): Promise<void>
  /** Stores both or neither. Rejects with a `StaleWriterError` if `turn` is not the latest. */
  save(summary: EvalSummary, results: readonly CaseReport[], turn?: number): Promise<void>
  /** Marks it as running, with this summary. Returns false, and changes nothing, if it is no longer as `earlier` has it. */
  reopen(earlier: EvalSummary, summary: EvalSummary): Promise<boolean>
  /** On a cluster, fences off whoever has driven it so far. Undefined if it is not running. */
  takeTurn(id: string): Promise<{ summary: EvalSummary; turn: number } | undefined>
  summary(id: string): Promise<EvalSummary | undefined>
  plan(id: string): Promise<EvalPlan>
  /** Of every try, the later tries of a case after the earlier. */
  results(id: string): Promise<CaseReport[]>
  /** The latest try of each case that has had one, in the order of the cases. */
  latestResults(id: string, page?: NumberedPage): Promise<CaseReport[]>
  /** Its runs that are in the journal. */
  runIds(id: string): Promise<string[]>
  /** Newest first. */
  list(query: Page & { treeId?: string }): Promise<EvalSummary[]>
  running(): Promise<EvalSummary[]>
  delete(id: string): Promise<void>
}

export type SavedCase = Case & { id: number }

/** The cases of each saved tree, in the order in which they were added. They go when it does. */
export interface CaseStore {
  list(treeId: string, page?: NumberedPage): Promise<SavedCase[]>
  /** By tree, for those that have any. */
  counts(): Promise<Record<string, number>>
  add(treeId: string, cases: readonly Case[], options: { replace: boolean }): Promise<void>
  /** Each returns whether there was such a case. */
  change(treeId: string, id: number, value: Case): Promise<boolean>
  remove(treeId: string, id: number): Promise<boolean>
}
