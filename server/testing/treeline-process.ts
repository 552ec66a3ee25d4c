import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { packageRoot } from '../package-root'

export interface ProcessOptions {
  /** The working directory, and the home folder too. */
  cwd: string
  env?: Record<string, string>
  /** Another release's command. */
  program?: string
  /** The most bytes that it can put in a file. */
  fileSizeLimit?: number
}

/** The checkout's command, unless an installed one is being tried. */
export const TREELINE = process.env.TREELINE_UNDER_TEST ?? join(packageRoot, 'bin', 'treeline.js')

/** Without the keys, settings or data of whoever runs the tests. A server that is well then logs nothing. */
export function environmentOf({ cwd, env }: ProcessOptions): NodeJS.ProcessEnv {
  return {
    NODE_ENV: 'production',
    PATH: process.env.PATH,
    HOME: cwd,
    TREELINE_LOG_LEVEL: 'warn',
    TREELINE_GRACE: '0',
    ...env,
  }
}

/** The `treeline` command as a real process. */
export class TreelineProcess {
  stdout = ''
  stderr = ''
  readonly child: ChildProcessWithoutNullStreams
  /** The exit code, or null if a signal ended it. */
  readonly exited: Promise<number | null>

  constructor(args: string[], { cwd, env, program = TREELINE, fileSizeLimit }: ProcessOptions) {
    const [runner, ...first] = fileSizeLimit
      ? ['prlimit', `--fsize=${fileSizeLimit}`, process.execPath]
      : [process.execPath]
    this.child = spawn(runner, [...first, program, ...args], { cwd, env: environmentOf({ cwd, env }) })
    for (const stream of ['stdout', 'stderr'] as const) {
      this.child[stream].setEncoding('utf8').on('data', (text) => {
        this[stream] += text
      })
    }
    this.exited = once(this.child, 'close').then(([code]) => code)
  }

  /** Waits for it to print something that matches, and fails if it ends first. */
  async printed(stream: 'stdout' | 'stderr', pattern: RegExp): Promise<string> {
    const ended = this.exited.then(() => true)
    for (let over = false; ; ) {
      const match = pattern.exec(this[stream])
      if (match) return match[0]
      if (over) throw new Error(`treeline ended without printing ${pattern}:\n${this.stdout}${this.stderr}`)
      over = await Promise.race([ended, once(this.child[stream], 'data').then(() => false)])
    }
  }

  signal(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal)
    return this.exited
  }
}

/** Runs a command to its end. */
export async function treeline(args: string[], options: ProcessOptions & { stdin?: string }) {
  const command = new TreelineProcess(args, options)
  command.child.stdin.end(options.stdin)
  return { code: await command.exited, stdout: command.stdout, stderr: command.stderr }
}
