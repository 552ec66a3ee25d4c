import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import type { Readable } from 'node:stream'

interface Answer {
  id: number
  value?: unknown
  error?: string
}

export interface Holdings {
  resident: number
  heap: number
  descriptors: number
}

/** A contender's own process, with the probe inside it. Its environment is bare: no keys, and no tracing. */
export class MeasuredProcess {
  private readonly child: ChildProcess
  private readonly exited: Promise<unknown>
  private readonly waiting = new Map<number, (answer: Omit<Answer, 'id'>) => void>()
  private asked = 0

  constructor(script: string, args: string[], folder: string, env: Record<string, string> = {}) {
    this.child = fork(script, args, {
      cwd: folder,
      env: { NODE_ENV: 'production', HOME: folder, ...env },
      execArgv: ['--import', new URL('probe.js', import.meta.url).href],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    })
    // Treeline keeps its usual log, so that the cost is counted. Only trouble is shown.
    createInterface(this.child.stderr as Readable).on('line', (line) => {
      if (!line.includes('"level":"info"')) console.error(line)
    })
    this.child.on('message', (answer: Answer) => this.waiting.get(answer.id)?.(answer))
    this.exited = once(this.child, 'exit').then(() => {
      for (const settle of this.waiting.values()) settle({ error: `${script} ended.` })
    })
  }

  /** The first line that it prints, which says that it is ready. */
  async ready(): Promise<string> {
    const lines = createInterface(this.child.stdout as Readable)
    const [line] = await Promise.race([once(lines, 'line'), this.exited.then(() => [])])
    if (line === undefined) throw new Error('It ended before it was ready.')
    return line
  }

  /** Runs one of the probe's commands. */
  async ask<Value>(command: string, argument?: string): Promise<Value> {
    const id = ++this.asked
    this.child.send({ id, command, argument })
    const { value, error } = await new Promise<Omit<Answer, 'id'>>((resolve) => this.waiting.set(id, resolve))
    this.waiting.delete(id)
    if (error) throw new Error(error)
    return value as Value
  }

  /** Milliseconds of CPU on all its threads, and bytes of memory at the most, since it started. */
  usage(): Promise<{ cpu: number; peakMemory: number }> {
    return this.ask('usage')
  }

  /** What it holds on to, once its garbage has been collected. Memory is in bytes. */
  holdings(): Promise<Holdings> {
    return this.ask('holdings')
  }

  async kill(): Promise<void> {
    this.child.kill('SIGKILL')
    await this.exited
  }
}
