import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { packageRoot } from '../package-root'
import { scratchFolder } from './scratch-folder'

/** A copy of this release with one more migration, on both databases. Returns its command. */
export function nextRelease(migration: string): string {
  const root = scratchFolder()
  for (const part of ['bin', 'dist', 'prisma', 'package.json']) {
    cpSync(join(packageRoot, part), join(root, part), { recursive: true, filter: (file) => !file.endsWith('.map') })
  }
  symlinkSync(join(packageRoot, 'node_modules'), join(root, 'node_modules'))
  for (const entry of readdirSync(join(root, 'prisma'), { recursive: true, encoding: 'utf8' })) {
    if (!entry.endsWith('0001_init')) continue
    const next = join(root, 'prisma', dirname(entry), '9999_next')
    mkdirSync(next)
    writeFileSync(join(next, 'migration.sql'), migration)
  }
  return join(root, 'bin', 'treeline.js')
}
