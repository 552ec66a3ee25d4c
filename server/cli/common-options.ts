import type { LogLevel } from './log-levels'

/** What every command takes. */
export interface CommonOptions {
  data?: string
  config?: string
  url?: string
  json?: boolean
}

/** What `serve` and `worker` take too. */
export interface LastingOptions extends CommonOptions {
  logLevel: LogLevel
  maxRuns: number
  /** In milliseconds. */
  grace: number
}
