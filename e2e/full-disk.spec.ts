import { limitFileSize } from '../server/testing/file-size-limit'
import { expect, test } from './fixtures'

test('a page says when the disk is full, until there is room', async ({ page, server }) => {
  await page.goto('/runs')
  limitFileSize(server.process.child.pid, '0')
  await server.rest('POST /runs', { yaml: 'agents: { clerk: }', request: 'File it', rehearse: true })
  const notice = page.getByText('The server’s disk is full.')
  await expect(notice).toBeVisible()
  await page.reload()
  await expect(notice).toBeVisible()

  limitFileSize(server.process.child.pid, 'unlimited')
  await expect(notice).toBeHidden()
})
