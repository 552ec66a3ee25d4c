import { expectAccessible } from './accessibility'
import { expect, test } from './fixtures'
import { RunPage } from './run-page'

test.use({ serverOptions: { flags: ['--max-runs', '1'] } })

test('a queued run says why it waits, until its turn comes', async ({ page, server, models }) => {
  const { runs, trees } = server.api
  models.script = () => ({ text: 'Painting.', hold: true })
  const { id: treeId } = await trees.create.mutate({ yaml: 'agents: { brush: }' })
  const first = await runs.start.mutate({ treeId, request: 'Paint the door.' })
  const second = await runs.start.mutate({ treeId, request: 'Paint the gate.' })
  const reason = page.getByRole('status').filter({ hasText: /waits for its turn.*--max-runs/ })

  await page.goto(`/trees/${treeId}?run=${second.id}`)
  await expect(reason).toBeVisible()

  const run = new RunPage(page)
  await run.open(second.id)
  await run.expectStatus('Queued')
  await expect(reason).toBeVisible()
  await expectAccessible(page)

  await runs.cancel.mutate(first)
  await run.expectStatus('Running')
  await expect(reason).toBeHidden()
})
