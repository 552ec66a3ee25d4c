/**
 * Before Node 24, an `AsyncLocalStorage` that has been used once hooks every later promise in the process. Treeline has
 * none, but some libraries do, and after one page a streamed model call would cost a sixth more for good.
 */
import { AsyncLocalStorage } from 'node:async_hooks'

/** Milliseconds that the hooks stay on, for whatever the work has left to tidy up. */
const GRACE = 100

const scope = new AsyncLocalStorage<true>()
const storages = new Set<AsyncLocalStorage<unknown>>([scope])
let underWay = 0
let release: NodeJS.Timeout | undefined

// Libraries keep their storages to themselves, so this is the one place to learn of them.
AsyncLocalStorage.prototype.run = new Proxy(AsyncLocalStorage.prototype.run, {
  apply(run, storage, args) {
    if (scope.getStore()) storages.add(storage)
    return Reflect.apply(run, storage, args)
  },
})

/** Switches off the storages that `work` uses once no such work is under way. Their next use switches them on again. */
export async function withAsyncContext<Result>(work: () => Promise<Result>): Promise<Result> {
  clearTimeout(release)
  underWay++
  try {
    return await scope.run(true, work)
  } finally {
    if (--underWay === 0) release = setTimeout(disableAll, GRACE).unref()
  }
}

function disableAll(): void {
  for (const storage of storages) storage.disable()
}
