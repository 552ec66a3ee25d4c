/** Runs in Temporal's sandbox, and is bundled apart. Only ids and times pass through it, and so into its history. */
import { condition, continueAsNew, defineSignal, proxyActivities, setHandler, workflowInfo } from '@temporalio/workflow'
import type { Job } from '@/server/engine/cluster/dispatcher'

export interface Activities {
  drive(job: Job): Promise<{ wakeAt?: number }>
}

const { drive } = proxyActivities<Activities>({
  startToCloseTimeout: '3650 days',
  // With the pause before a retry, this is how long the runs of a dead worker stand still.
  heartbeatTimeout: '6 seconds',
  retry: { initialInterval: '200 milliseconds', maximumInterval: '1 second' },
  // Otherwise the worker that ran this code would be given the job, ahead of the queue.
  allowEagerDispatch: false,
})

/** It ends when the job needs no alarm, even if that waits for a person: the next wake starts it again. */
export async function treelineJob(job: Job): Promise<void> {
  let isWoken = false
  setHandler(defineSignal('wake'), () => {
    isWoken = true
  })
  for (;;) {
    isWoken = false
    const { wakeAt } = await drive(job)
    if (wakeAt !== undefined) await condition(() => isWoken, Math.max(1, wakeAt - Date.now()))
    else if (!isWoken) return
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof treelineJob>(job)
  }
}
