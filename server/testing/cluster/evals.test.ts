import { expect, test } from 'vitest'
import { PAYROLL, requestFor } from './payroll'
import { scratchCluster } from './scratch-cluster'

const CASES = 20
const AT_ONCE = 4

/** An eval that has scored half of its cases, and has as many of the others under way as it may. */
async function halfDone() {
  const scratch = await scratchCluster()
  const { payroll, servers } = scratch
  payroll.hold(({ payee, step }) => payee >= CASES / 2 && step === 'report')
  const cases = Array.from({ length: CASES }, (_, payee) => ({
    request: requestFor(payee),
    contains: `${payee} is paid`,
  }))
  const { id } = await servers[0].api('POST /evals', { yaml: PAYROLL, cases, concurrency: AT_ONCE })
  const reports = () => payroll.arrivals.filter(({ step }) => step === 'report')
  await expect.poll(reports).toHaveLength(CASES / 2 + AT_ONCE)
  await expect.poll(() => servers[1].api(`GET /evals/${id}`)).toMatchObject({ status: 'running', correct: CASES / 2 })

  async function finish() {
    payroll.release()
    expect(await servers[1].api(`GET /evals/${id}?wait=100`)).toMatchObject({ status: 'finished', correct: CASES })
    expect((await servers[0].api(`GET /evals/${id}/results`)).results).toHaveLength(CASES)
    expect(payroll.arrivals.filter(({ step }) => step === 'wage')).toEqual([])
  }
  return { ...scratch, id, reports, finish }
}

test('an eval is stopped and resumed through either server', async () => {
  const { servers, id, finish } = await halfDone()
  expect((await servers[1].fetch(`DELETE /evals/${id}`)).status).toBe(409)
  await servers[1].api(`POST /evals/${id}/stop`)
  expect(await servers[0].api(`GET /evals/${id}`)).toMatchObject({ status: 'stopped', correct: CASES / 2 })
  const resumed = await Promise.all(servers.map((server) => server.fetch(`POST /evals/${id}/resume`)))
  expect(resumed.map(({ status }) => status).sort()).toEqual([200, 409])
  await finish()
})

test("an eval survives its worker's death, and repeats only the calls in flight", async () => {
  const { payroll, workers, reports, finish } = await halfDone()
  await workers.find(({ name }) => name === reports().at(-1).from).process.signal('SIGKILL')
  await finish()
  const callsOfOneCase = payroll.of(0).length
  expect(payroll.arrivals).toHaveLength(CASES * callsOfOneCase + AT_ONCE)
})
