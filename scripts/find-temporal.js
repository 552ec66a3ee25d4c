import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export const TEMPORAL_ADVICE =
  'The tests of a cluster need the Temporal CLI. Install it, and put temporal on the PATH. On conda-forge it is temporalio-cli.'

export function findTemporal() {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'temporal'))
    .find((program) => existsSync(program))
}
