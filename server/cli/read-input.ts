import { isUtf8 } from 'node:buffer'
import { createReadStream } from 'node:fs'
import { checkSize } from '@/server/core/check-size'
import { TreelineError } from '@/server/core/treeline-error'
import { systemReason } from './system-reason'

/** Reads a file, or standard input for `-`, and stops as soon as it is past the limit. */
export async function readInput(file: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      chunks.push(chunk)
      size += chunk.length
      if (size > limit) break
    }
  } catch (error) {
    throw new TreelineError('bad-input', `Cannot read ${file}: ${systemReason(error)}.`)
  }
  checkSize(nameOf(file), size, limit)
  return Buffer.concat(chunks)
}

export async function readText(file: string, limit: number): Promise<string> {
  const bytes = await readInput(file, limit)
  if (!isUtf8(bytes)) throw new TreelineError('bad-input', `${nameOf(file)} is not UTF-8 text. Save it as UTF-8.`)
  return bytes.toString()
}

function nameOf(file: string): string {
  return file === '-' ? 'Standard input' : file
}
