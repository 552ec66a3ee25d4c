import type { Page } from './catalog'

/** Where saved trees are kept. A tree's text comes back exactly as it was given. */
export interface TreeStore {
  /** The most recently saved first. */
  list(page?: Partial<Page>): Promise<TreeListing[]>
  /** The latest revision, unless one is named. */
  get(id: string, revision?: number): Promise<SavedTree | undefined>
  create(yaml: string, facts: TreeFacts, by: string): Promise<SavedTree>
  /** Adds the revision after `revision`, which is a conflict unless that is the latest. Undefined if the tree is gone. */
  save(id: string, revision: number, yaml: string, facts: TreeFacts, by: string): Promise<SavedTree | undefined>
  /** Newest first. A page's `time` is a revision's number. */
  revisions(
    id: string,
    page?: Partial<Page>,
  ): Promise<(Pick<SavedTree, 'revision' | 'savedAt'> & { savedBy: string })[]>
  /** Whether there is such a tree. */
  setArchived(id: string, archived: boolean): Promise<boolean>
  /** Whether there was such a tree. Its runs stay. */
  remove(id: string): Promise<boolean>
}

export interface SavedTree {
  id: string
  revision: number
  savedAt: number
  yaml: string
}

/** What the list shows of a tree, worked out when it is saved. */
export interface TreeFacts {
  name: string
  description: string
  supervisors: number
  agents: number
  /** It has no nodes yet, and no other problem. */
  empty?: true
  errors: number
  warnings: number
}

export type TreeListing = Omit<SavedTree, 'yaml'> & TreeFacts & { archived: boolean }
