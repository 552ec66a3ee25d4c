import './build.js'
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { findBrowser } from './find-browser.js'
import { root, runProgram, runTool } from './run-program.js'

const PLAYWRIGHT = '@playwright/test/cli.js'

async function installBrowser() {
  console.error('› Installing Chromium for the browser tests…')
  // A failure here is not the end, since there is Debian's to try.
  const download = [join(root, 'node_modules', PLAYWRIGHT), 'install', '--no-shell', 'chromium']
  if (spawnSync(process.execPath, download, { stdio: 'inherit' }).status === 0) return

  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    console.error('The browser tests need Chromium. Put it on the PATH, or set TREELINE_CHROMIUM to its file.')
    process.exit(1)
  }
  const env = { DEBIAN_FRONTEND: 'noninteractive' }
  await runProgram('apt-get', ['update'], { env })
  await runProgram('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium'], { env })
}

if (!(await findBrowser())) await installBrowser()

const env = { NODE_ENV: 'test' }
await runTool('vitest/vitest.mjs', ['run'], { env })
await runTool(PLAYWRIGHT, ['test'], { env })
