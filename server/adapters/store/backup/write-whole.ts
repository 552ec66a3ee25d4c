import { randomBytes } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { link, open, writeFile } from 'node:fs/promises'
import { dirname } from 'node:path'
import { TreelineError } from '@/server/core/treeline-error'

/** Lends an empty file beside `file`, closed to other users, and removes it and SQLite's companions afterwards. */
export async function withDraft<Result>(file: string, work: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = `${file}.${randomBytes(4).toString('hex')}.partial`
  const remove = () => {
    for (const suffix of ['', '-wal', '-shm', '-journal']) rmSync(draft + suffix, { force: true })
  }
  await writeFile(draft, '', { flag: 'wx', mode: 0o600 })
  process.once('exit', remove)
  try {
    return await work(draft)
  } finally {
    process.off('exit', remove)
    remove()
  }
}

/** The file appears whole and synced, or not at all, and never in place of another. */
export async function writeWhole<Result>(file: string, fill: (draft: string) => Promise<Result>): Promise<Result> {
  if (existsSync(file)) throw new TreelineError('conflict', `${file} exists already, and is never overwritten.`)
  return withDraft(file, async (draft) => {
    const result = await fill(draft)
    await sync(draft)
    // Unlike a rename, this fails if the name has been taken meanwhile.
    await link(draft, file)
    if (process.platform !== 'win32') await sync(dirname(file))
    return result
  })
}

async function sync(path: string): Promise<void> {
  const handle = await open(path, process.platform === 'win32' ? 'r+' : 'r')
  await handle.sync().finally(() => handle.close())
}
