import { execFileSync } from 'node:child_process'

/** With `0`, no file of the process can be written: a full disk that takes no privilege to arrange. */
export function limitFileSize(pid: number | undefined, bytes: '0' | 'unlimited'): void {
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`])
}
