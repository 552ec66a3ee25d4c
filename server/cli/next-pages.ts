import { existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { finished } from 'node:stream/promises'
import { withAsyncContext } from '@/server/adapters/async-context'
import type { Pages } from '@/server/api/http/serve-http'
import { TreelineError } from '@/server/core/treeline-error'
import { packageRoot } from '@/server/package-root'

/** The built pages, with their own copy of what they need of Next and React. */
const BUILT = join(packageRoot, '.next', 'standalone')
const MANIFEST = join(BUILT, '.next', 'required-server-files.json')

/** The web app. Next is loaded for the first page that is asked for, so the API and resumed runs never wait for it. */
export function nextPages(dev: boolean, hostname: string, port: number): Pages {
  // Next takes every upgrade on the server that it is given, tRPC's too. So it gets one that hears only its own.
  const httpServer = createServer()
  let handler: ReturnType<typeof load> | undefined

  async function load() {
    Object.assign(process.env, { NODE_ENV: dev ? 'development' : 'production', NEXT_TELEMETRY_DISABLED: '1' })
    // Next chats on standard output, which is the command's. Its warnings and errors go to standard error.
    if (!dev) console.log = () => {}
    // Without this, Next would look for its config file and the means to compile it.
    if (!dev)
      process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(JSON.parse(readFileSync(MANIFEST, 'utf8')).config)
    const dir = dev ? packageRoot : BUILT
    const next: typeof import('next').default = createRequire(join(dir, 'package.json'))('next')
    // In development, Next reloads only the pages that were opened at `hostname` or localhost.
    const app = next({ dev, dir, hostname, port, httpServer })
    await app.prepare()
    return app.getRequestHandler()
  }

  return {
    async request(request, response) {
      if (!handler && !dev && !existsSync(MANIFEST)) {
        throw new TreelineError('unavailable', 'The web app has not been built. Run “npm run build”, and reload.')
      }
      const serve = async () => {
        handler ??= load()
        await (await handler)(request, response)
        // The page needs its context for as long as it is being sent. A reader who leaves early is no error.
        await finished(response).catch(() => {})
      }
      // In development, Next goes on working between requests.
      await (dev ? serve() : withAsyncContext(serve))
    },
    upgrade(request, socket, head) {
      if (!dev || !httpServer.emit('upgrade', request, socket, head)) socket.destroy()
    },
  }
}
