// Loaded first in every measured process. It is JavaScript so that no compiler has to run there.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { Session } from 'node:inspector/promises'
import { setImmediate } from 'node:timers/promises'

const inspector = new Session()

/**
 * What the benchmark can ask of this process, by name.
 * @type {Record<string, (argument: string) => unknown>}
 */
export const commands = {
  usage() {
    const { userCPUTime, systemCPUTime } = process.resourceUsage()
    return { cpu: (userCPUTime + systemCPUTime) / 1000, peakMemory: peakKibibytes() * 1024 }
  },
  async holdings() {
    const collector = new Session()
    collector.connect()
    await collector.post('HeapProfiler.collectGarbage')
    // Disconnecting inside the collector's own callback would deadlock.
    await setImmediate()
    collector.disconnect()
    const { rss, heapUsed, external } = process.memoryUsage()
    return { resident: rss, heap: heapUsed + external, descriptors: readdirSync('/dev/fd').length }
  },
  async startProfile() {
    inspector.connect()
    await inspector.post('Profiler.enable')
    await inspector.post('Profiler.setSamplingInterval', { interval: 250 })
    await inspector.post('Profiler.start')
  },
  async saveProfile(file) {
    writeFileSync(file, JSON.stringify((await inspector.post('Profiler.stop')).profile))
  },
}

/** On Linux, `maxRSS` starts at the size of the parent process. */
function peakKibibytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1])
}

process.on('message', async (/** @type {{ id: number, command: string, argument: string }} */ message) => {
  const { id, command, argument } = message
  try {
    process.send?.({ id, value: await commands[command]?.(argument) })
  } catch (error) {
    process.send?.({ id, error: String(error) })
  }
})

process.on('disconnect', () => process.exit())
