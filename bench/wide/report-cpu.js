// Loaded first in each timed command, so that its CPU can be counted with the server's.
process.on('exit', () => {
  const { userCPUTime, systemCPUTime } = process.resourceUsage()
  process.stderr.write(`\n${(userCPUTime + systemCPUTime) / 1000}`)
})
