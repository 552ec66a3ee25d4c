import { createHash } from 'node:crypto'
import { Client, Connection, WorkflowNotFoundError } from '@temporalio/client'
import type { Dispatcher, Job } from '@/server/engine/cluster/dispatcher'
import { type TemporalSettings, taskQueueOf, temporalFailure } from './temporal-settings'
import type { treelineJob } from './workflows'

const WORKFLOW = 'treelineJob'
const PATIENCE = 3000
/** Of a pending activity: started, and started with a request to cancel it. */
const TAKEN_STATES = [2, 3]

/** It connects when first used, so a server starts, and stores runs, while Temporal is away. */
export class TemporalDispatcher implements Dispatcher {
  private readonly connection: Connection
  private readonly client: Client

  constructor(
    private readonly settings: TemporalSettings,
    private readonly installation: string,
    private readonly onUnreachable: (error: unknown) => void,
  ) {
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1000 }
    this.connection = Connection.lazy({ ...settings.connection, channelArgs })
    this.client = new Client({ connection: this.connection, namespace: settings.namespace })
  }

  get namespace(): string {
    return this.settings.namespace
  }

  async wake(job: Job, lane: string): Promise<void> {
    const { workflow } = this.client
    const options = {
      workflowId: this.workflowIdOf(job.id),
      args: [job] as [Job],
      taskQueue: taskQueueOf(this.installation),
      // How long a step of the workflow stays with a worker that has died.
      workflowTaskTimeout: 5000,
      // A digest, since a lane names a person and a tree.
      priority: { fairnessKey: createHash('sha256').update(lane).digest('base64url') },
    }
    await this.promptly<unknown>(() =>
      job.kind === 'run'
        ? workflow.signalWithStart<typeof treelineJob>(WORKFLOW, { ...options, signal: 'wake' })
        : workflow.start<typeof treelineJob>(WORKFLOW, { ...options, workflowIdConflictPolicy: 'USE_EXISTING' }),
    )
  }

  async isTaken(jobId: string): Promise<boolean> {
    try {
      const { raw } = await this.promptly(() => this.client.workflow.getHandle(this.workflowIdOf(jobId)).describe())
      return (raw.pendingActivities ?? []).some(({ state }) => TAKEN_STATES.includes(state ?? 0))
    } catch (error) {
      if (error instanceof WorkflowNotFoundError) return false
      throw error
    }
  }

  async isReachable(): Promise<boolean> {
    try {
      await this.promptly(() => this.client.workflowService.describeNamespace({ namespace: this.settings.namespace }))
      return true
    } catch (error) {
      this.onUnreachable(error)
      return false
    }
  }

  close(): Promise<void> {
    return this.connection.close()
  }

  private workflowIdOf(jobId: string): string {
    return `${jobId}@${this.installation}`
  }

  private promptly<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.connection.withDeadline(Date.now() + PATIENCE, call).catch((error) => {
      throw error instanceof WorkflowNotFoundError ? error : temporalFailure(this.settings, error)
    })
  }
}
