import { onTestFailed, onTestFinished } from 'vitest'
import { Cluster } from './cluster'
import type { Member } from './member'
import { Payroll } from './payroll'

/** For the length of the current test, with no members yet. `add` gives one the payroll's connections. */
export async function emptyCluster(options?: Parameters<typeof Cluster.start>[0]) {
  const cluster = await Cluster.start(options)
  const payroll = new Payroll()
  onTestFailed(() => console.error(cluster.logs()))
  onTestFinished(() => cluster.close().finally(() => payroll.close()))
  const add = async (name: string, command: 'serve' | 'worker', env?: Record<string, string>) =>
    cluster.add(name, command, { env, config: await payroll.configFor(name) })
  return { cluster, payroll, add }
}

/** Two servers and two workers, which start at the same moment on an empty database. Payments need no approval. */
export async function scratchCluster() {
  const empty = await emptyCluster()
  const pair = (kind: string, command: 'serve' | 'worker') =>
    Promise.all([empty.add(`${kind}-1`, command), empty.add(`${kind}-2`, command)])
  const [servers, workers] = await Promise.all([pair('server', 'serve'), pair('worker', 'worker')])
  await approveAhead(servers[0], true)
  return { ...empty, servers, workers }
}

/** Sets the payments that need no approval: all, none, or those that fit a schema. */
export function approveAhead(server: Member, autoApprove: boolean | object) {
  return server.api('PUT /tools/bank/policies/pay', { effect: 'write', autoApprove })
}
