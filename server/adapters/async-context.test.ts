import { AsyncLocalStorage } from 'node:async_hooks'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { withAsyncContext } from './async-context'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

/** Work that holds a value in `storage` until it is told to finish, and then reads it back. */
function hold(storage: AsyncLocalStorage<string>, value: string) {
  let finish = () => {}
  const told = new Promise<void>((resolve) => (finish = resolve))
  return { finish, work: () => storage.run(value, () => told.then(() => storage.getStore())) }
}

test('a storage is switched off only after the last work has ended, and serves again afterwards', async () => {
  const storage = new AsyncLocalStorage<string>()
  const disable = vi.spyOn(storage, 'disable')
  for (const round of ['first', 'second']) {
    await withAsyncContext(async () => storage.run('quick', () => {}))
    const slow = hold(storage, round)
    const result = withAsyncContext(slow.work)
    await expect(withAsyncContext(() => Promise.reject(new Error('It broke.')))).rejects.toThrow('It broke.')
    vi.runAllTimers()
    slow.finish()
    expect(await result).toBe(round)
    expect(disable).not.toHaveBeenCalled()
    vi.runAllTimers()
    expect(disable).toHaveBeenCalledOnce()
    disable.mockClear()
  }
})

test('a storage that other code uses meanwhile is left alone', async () => {
  const page = hold(new AsyncLocalStorage(), 'page')
  const other = hold(new AsyncLocalStorage(), 'other')
  const served = withAsyncContext(page.work)
  const result = other.work()
  page.finish()
  await served
  vi.runAllTimers()
  other.finish()
  expect(await result).toBe('other')
})
