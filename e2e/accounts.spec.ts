import { call } from '../server/testing/stage/lines'
import { TestServer } from '../server/testing/test-server'
import { startTlsProxy } from '../server/testing/tls-proxy'
import { PASSWORD, Visitor } from '../server/testing/visitor'
import { expectAccessible } from './accessibility'
import { EditorPage } from './editor-page'
import { expect } from './fixtures'
import { test } from './shop'

const yaml = `name: support
supervisors: { desk: { mode: pipeline, children: [refunds] } }
agents: { refunds: { description: Pays money back., tools: [till/refund] } }
`

const button = (within, name) => within.getByRole('button', { name, exact: true })

async function fillIn(page, name, password, action) {
  if (name) await page.getByLabel('Name').fill(name)
  await page.getByLabel('Password').fill(password)
  await button(page, action).click()
}

async function takeSecret(page) {
  const secret = await page.getByRole('dialog').locator('code').innerText()
  await button(page, 'Done').click()
  return secret
}

/** Signs the page in as a new person, with a saved tree whose run waits for a write to be approved. */
async function arriveAs(role, { page, server, models, shop }) {
  await server.api.tools.save.mutate({
    name: 'till',
    type: 'http',
    url: shop.url,
    endpoints: { refund: { method: 'POST' } },
  })
  models.script = ({ messages }) => (messages.length === 1 ? call('refund') : 'Paid.')
  const tree = await server.api.trees.create.mutate({ yaml })
  const run = await server.run({ treeId: tree.id, request: 'Refund order 7.' })
  await page.goto((await server.api.links.invite.mutate({ role })).url)
  await fillIn(page, 'Ana', PASSWORD, 'Join')
  await expect(page.getByRole('link', { name: 'support', exact: true })).toBeVisible()
  return { tree, run }
}

test('a person is invited, signs in, is promoted, resets a password and is removed', async ({
  page,
  browser,
  server,
}) => {
  await page.goto('/settings?tab=people')
  await button(page, 'Invite someone').click()
  await page.getByLabel('Who it is for').fill('Ana')
  await expectAccessible(page)
  await button(page, 'Make the link').click()
  const link = await takeSecret(page)
  await expect(page.getByRole('list', { name: 'Open links' })).toContainText(/Ana.*Viewer/)

  const theirs = await (await browser.newContext({ baseURL: server.url })).newPage()
  await theirs.goto(link)
  await fillIn(theirs, 'The 0wner', PASSWORD, 'Join')
  await expect(theirs.getByRole('alert')).toContainText('A name cannot contain')
  await expectAccessible(theirs)
  await fillIn(theirs, 'Ana Ruiz', PASSWORD, 'Join')
  await button(theirs, 'Your account').click()
  await button(theirs, 'Change password').click()
  await theirs.getByLabel('Current password').fill(PASSWORD)
  await theirs.getByLabel('New password').fill('another made-up one')
  await theirs.keyboard.press('Enter')
  await expect(theirs.getByText('Your password is changed')).toBeVisible()
  await button(theirs, 'Sign out').click()
  await fillIn(theirs, 'Ana Ruiz', PASSWORD, 'Sign in')
  await expect(theirs.getByRole('alert')).toHaveText('That name or password is wrong.')
  await expectAccessible(theirs)
  await fillIn(theirs, '', 'another made-up one', 'Sign in')
  await expect(button(theirs, 'New tree')).toBeDisabled()

  await page.reload()
  await page.getByLabel('Role of Ana Ruiz').click()
  await page.getByRole('option', { name: 'Editor' }).click()
  await expect(button(theirs, 'New tree')).toBeEnabled()

  await button(page, 'More for Ana Ruiz').click()
  await page.getByRole('menuitem', { name: 'Make a password reset link' }).click()
  await theirs.goto(await takeSecret(page))
  await fillIn(theirs, '', PASSWORD, 'Set password')
  await expect(button(theirs, 'New tree')).toBeEnabled()

  await expectAccessible(page)
  await button(page, 'More for Ana Ruiz').click()
  await page.getByRole('menuitem', { name: 'Remove…' }).click()
  await button(page, 'Remove').click()
  await button(theirs, 'Sign in again').click()
  await expect(theirs.getByRole('heading', { name: 'Sign in to Treeline' })).toBeVisible()
  await theirs.context().close()

  await page.getByRole('tab', { name: 'Activity' }).click()
  await expect(page.getByRole('list', { name: 'Activity' })).toContainText(
    /owner removed Ana Ruiz.*from viewer to editor.*Ana Ruiz joined as a viewer/,
  )
})

test('a token is shown once, tells of its use, and is revoked', async ({ page, server }) => {
  await page.goto('/settings?tab=account')
  await button(page, 'New token').click()
  await page.getByRole('dialog').getByLabel('Name').fill('dashboard')
  await button(page, 'Make the token').click()
  const script = Visitor.withToken(server.url, await takeSecret(page))
  const list = page.getByRole('list', { name: 'API tokens' })
  await expect(list).toContainText(/dashboard.*Viewer.*Never used/)
  expect(await script.status()).toBe(200)
  await page.reload()
  await expect(list).toContainText('Last used')
  await expectAccessible(page)
  await button(page, 'Revoke…').click()
  await button(page, 'Revoke').click()
  await expect(list).toBeHidden()
  expect(await script.status()).toBe(401)
})

test('a viewer reads everything, and is told why they can change nothing', async ({ page, server, models, shop }) => {
  const { tree, run } = await arriveAs('viewer', { page, server, models, shop })
  await button(page, 'New tree').focus()
  await expect(page.getByRole('tooltip')).toHaveText(
    'Only an owner or an editor can change or run trees. You are a viewer.',
  )

  const editor = new EditorPage(page)
  await editor.open(tree.id)
  await editor.card('refunds').click()
  await expect(editor.field('Description')).toBeDisabled()
  await expect(editor.button('Run')).toBeDisabled()
  for (const key of ['Delete', 'a', 'w', 'Enter', 'y']) await page.keyboard.press(key)
  await editor.yaml.click()
  await page.keyboard.type('typed')
  await expect(editor.yaml).not.toContainText('typed')
  await expect(editor.canvas.getByRole('group')).toHaveCount(2)
  await expect(page.getByText('Saved · r1')).toBeVisible()

  await page.goto(`/runs/${run.id}`)
  await expect(page.getByRole('article')).toContainText('Only an owner or an approver can decide on a write.')
  for (const name of ['Fork', 'Cancel']) await expect(button(page, name)).toBeDisabled()
  await expectAccessible(page)

  await page.goto('/settings?tab=people')
  await expect(page.getByRole('tab')).toHaveText(['Account', 'Notifications'])
})

test('an approver decides a write, under their name', async ({ page, server, models, shop }) => {
  const { run } = await arriveAs('approver', { page, server, models, shop })
  await expect(button(page, 'New tree')).toBeDisabled()
  await page.goto('/inbox')
  await button(page, 'Approve').click()
  await expect.poll(() => shop.requests.length).toBe(1)
  await page.goto(`/runs/${run.id}`)
  await expect(page.getByText(/approved by Ana/i).first()).toBeVisible()
  await expect(button(page, 'Run again')).toBeDisabled()

  await server.settled(run.id)
  await page.goto('/runs')
  await expect(page.getByRole('row', { name: 'Refund order 7.' })).toContainText('Succeeded')
  await expect(page.getByRole('checkbox')).toHaveCount(0)
})

test('an editor edits and cancels under their name, and cannot approve', async ({ page, server, models, shop }) => {
  const { tree, run } = await arriveAs('editor', { page, server, models, shop })
  const editor = new EditorPage(page)
  await editor.open(tree.id)
  await editor.card('refunds').click()
  await editor.field('Description').fill('Refunds one order.')
  await expect(page.getByText('Saved · r2')).toBeVisible()
  await editor.button('History').click()
  await expect(page.getByRole('radio', { name: /Revision/ })).toContainText(['Ana', 'owner'])

  await page.goto(`/runs/${run.id}`)
  await expect(page.getByRole('article')).toContainText('You are an editor.')
  await expect(button(page, 'Approve')).toBeHidden()
  await button(page, 'Cancel').click()
  await button(page, 'Cancel the run').click()
  await expect(page.getByText('Cancelled by Ana.').first()).toBeVisible()
})

test('through a TLS proxy, a person joins and sees a run arrive live', async ({ browser }) => {
  const proxy = await startTlsProxy({ keepsHost: false })
  const baseURL = `https://127.0.0.1:${proxy.port}`
  const server = await TestServer.start({ flags: ['--public-url', baseURL] })
  const context = await browser.newContext({ baseURL, ignoreHTTPSErrors: true })
  try {
    proxy.leadTo(server.url)
    const page = await context.newPage()
    await page.goto((await server.api.links.invite.mutate({ role: 'viewer' })).url)
    await fillIn(page, 'Ana', PASSWORD, 'Join')
    await page.getByRole('link', { name: 'Runs' }).click()
    await expect(page.getByText('No runs yet')).toBeVisible()
    await server.run({ yaml: 'agents: { writer: }', request: 'Say hello', rehearse: true })
    await expect(page.getByText('Say hello')).toBeVisible()
    expect(await context.cookies()).toMatchObject([{ secure: true, httpOnly: true }])
  } finally {
    await context.close()
    proxy.close()
    await server.close()
  }
})
