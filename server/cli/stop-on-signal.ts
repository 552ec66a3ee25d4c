import { log, logError } from './log'

/** Ctrl-C under npm arrives twice: from the terminal, and passed on. */
const ECHO = 1000

/** On SIGINT or SIGTERM: drains, closes and exits. A second signal cuts the draining short. */
export function stopOnSignal(drain: () => Promise<unknown>, close: () => Promise<unknown>): void {
  const nextSignal = () => new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve))
  nextSignal()
    .then(async (signal) => {
      log.info({ signal }, 'stopping')
      await Promise.race([drain(), new Promise((resolve) => setTimeout(resolve, ECHO)).then(nextSignal)])
      await close()
      log.info('stopped')
    })
    .catch(logError)
    .finally(process.exit)
}
