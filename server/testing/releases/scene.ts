/** What surrounds a release's data folder, both when it is made and when a later release opens it. */
import { join } from 'node:path'
import { startModelServer } from '../model-server/model-server'
import { refundsScript, tillAt } from '../refund-desk'

export const RELEASES = join(import.meta.dirname, 'kept')

export const APPROVER = 'Made-up approver'

/** What was seen of a folder when it was made. */
export interface Kept {
  waitingRunId: string
  apiToken: string
  /** By route. */
  replies: Record<string, object>
}

export async function setScene(tillUrl: string) {
  const models = await startModelServer(refundsScript)
  const config = {
    defaultModel: 'test/test-model',
    providers: { test: { ...models.provider(), prices: { '*': { input: 1, output: 1 } } } },
    tools: tillAt(tillUrl),
  }
  return { models, config }
}
