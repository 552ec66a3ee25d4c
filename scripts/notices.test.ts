import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../server/testing/scratch-folder'
import { noticesFor } from './notices.js'

test('each package that a file comes from is named over its licence, and no other is', () => {
  const base = scratchFolder()
  const installed = {
    'one/package.json': '{"version": "1.0.0"}',
    'one/LICENSE.md': 'Shared terms',
    '@scope/two/package.json': '{"version": "2.0.0"}',
    '@scope/two/licence': 'Shared terms',
    'outer/package.json': '{"version": "3.0.0"}',
    'outer/node_modules/bare/package.json': '{"version": "4.0.0", "license": "ISC"}',
  }
  for (const [file, text] of Object.entries(installed)) {
    const path = join(base, 'node_modules', file)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
  const used = ['one/a.js', 'one/lib/b.js', '@scope/two/c.js', 'outer/node_modules/bare/d.js']
  const notices = noticesFor(['server/own.ts', ...used.map((file) => `node_modules/${file}`)], base)
  expect(notices.split(/\n-+\n/).slice(1)).toEqual([
    '@scope/two 2.0.0\none 1.0.0\n\nShared terms\n',
    'bare 4.0.0\n\nLicence: ISC. Author: not stated. The package has no licence file.\n',
  ])
})
