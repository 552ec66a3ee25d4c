import { expectAccessible } from './accessibility'
import { expect, test } from './fixtures'

const ASKS = { toolCalls: [{ name: 'escalate', arguments: { question: 'Which colour?' } }] }
const yaml = 'name: painter\nsupervisors:\n  root: { children: [brush] }\n'

test('every page is reached by keyboard, in both themes', async ({ page, server }) => {
  const tree = await server.api.trees.create.mutate({ yaml })
  await page.goto('/trees')
  await expect(page.getByRole('link', { name: 'painter' })).toBeVisible()

  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Import a tree')
  await expectAccessible(page)
  await page.keyboard.press('Escape')

  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('dark')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(page.locator('html')).toHaveClass('dark')

  for (const name of ['Runs', 'Overview', 'Inbox', 'Settings', 'Trees']) {
    await page.keyboard.type(`g${name[0].toLowerCase()}`)
    await expect(page).toHaveTitle(`${name} · Treeline`)
    await expect(page.getByRole('navigation').getByRole('link', { name })).toHaveAttribute('aria-current', 'page')
    await expectAccessible(page)
  }

  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('paint')
  await expect(page.getByRole('option')).toHaveText(['painter'])
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(`/trees/${tree.id}`)
})

test('a page says when the server is away, keeps what was typed, and catches up', async ({ page, server, models }) => {
  models.script = () => ASKS
  await server.api.runs.start.mutate({ yaml, request: 'Paint the door.' })
  await page.goto('/inbox')
  await page.getByLabel('Your answer').fill('Green')

  await server.kill()
  const away = page.getByText('The server is not answering.')
  await expect(away).toBeVisible()
  await page.getByRole('button', { name: 'Send answer' }).click()
  await expect(page.getByRole('article').getByRole('alert')).toContainText('did not answer')

  await server.restart()
  await server.api.runs.start.mutate({ yaml, request: 'Paint the gate.' })
  await expect(away).toBeHidden()
  await expect(page.getByRole('article')).toHaveText([/Paint the door/, /Paint the gate/])
  await expect(page.getByLabel('Your answer').first()).toHaveValue('Green')
})

test('a page asks once who is signed in and what waits', async ({ page, server, models }) => {
  models.script = () => ASKS
  await server.run({ yaml, request: 'Paint the door.' })
  const asked = []
  page.on('request', (request) => asked.push(...(request.url().match(/(?:account|escalations)\.\w+/) ?? [])))
  const prefetched = page.waitForRequest(/\/settings\?_rsc/)
  await page.goto('/trees')
  await expect(page).toHaveTitle('(1) Trees · Treeline')
  await prefetched
  expect(asked.sort()).toEqual(['account.get', 'escalations.count'])
})

test('ten tabs all stay live', async ({ context, server, models }) => {
  const tabs = []
  for (let count = 0; count < 10; count++) {
    const tab = await context.newPage()
    await tab.goto('/runs')
    await expect(tab.getByText('No runs yet')).toBeVisible()
    tabs.push(tab)
  }
  models.script = () => ASKS
  await server.api.runs.start.mutate({ yaml, request: 'Paint the door.' })
  for (const tab of tabs) {
    await expect(tab).toHaveTitle('(1) Runs · Treeline')
    await expect(tab.getByRole('row', { name: 'Paint the door.' })).toContainText('Waiting')
  }
})

test('runs are filtered and paged, and rehearsals are marked', async ({ page, server, models }) => {
  const { runs, trees } = server.api
  for (let count = 1; count <= 50; count++) {
    await runs.start.mutate({ yaml: 'agents: { solo: {} }', request: `Practice ${count}`, rehearse: true })
  }
  models.script = () => ASKS
  const tree = await trees.create.mutate({ yaml })
  const run = await runs.start.mutate({ treeId: tree.id, request: 'Paint the door.' })

  await page.goto('/runs')
  const rows = page.locator('tbody').getByRole('row')
  await expect(rows).toHaveCount(50)
  await page.getByRole('button', { name: 'Show older runs' }).click()
  await expect(rows).toHaveCount(51)
  await expect(rows.filter({ hasText: 'Rehearsal' })).toHaveCount(50)

  await page.getByRole('combobox', { name: 'Tree' }).click()
  await page.getByRole('option', { name: 'painter' }).click()
  await page.getByRole('radio', { name: 'Waiting' }).click()
  await expect(page).toHaveURL(`/runs?tree=${tree.id}&status=waiting`)
  await page.reload()
  await expect(rows).toHaveText([/Paint the door/])
  await expectAccessible(page)

  await runs.cancel.mutate(run)
  await page.getByRole('button', { name: 'Clear the filters' }).click()
  await expect(rows.first()).toContainText('Cancelled')
})
