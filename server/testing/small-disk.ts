import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { limitFileSize } from './file-size-limit'
import { scratchFolder } from './scratch-folder'

export interface SmallDisk {
  /** A data folder on it. */
  data: string
  /** `pid` is the process that is to find it full. */
  fill(pid?: number): void
  empty(pid?: number): void
}

export function limitedDisk(): SmallDisk {
  return {
    data: scratchFolder(),
    fill: (pid) => limitFileSize(pid, '0'),
    empty: (pid) => limitFileSize(pid, 'unlimited'),
  }
}

/** A file system that really fills, if this user may mount one. */
export function mountedDisk(): SmallDisk | undefined {
  const folder = scratchFolder()
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=48m', 'tmpfs', folder]).status !== 0) return undefined
  onTestFinished(() => void execFileSync('umount', ['--lazy', folder]))
  const filler = join(folder, 'filler')
  return {
    data: join(folder, 'data'),
    fill() {
      try {
        appendFileSync(filler, Buffer.alloc(48 * 2 ** 20))
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error
      }
    },
    empty: () => rmSync(filler),
  }
}
