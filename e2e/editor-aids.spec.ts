import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import { expectAccessible } from './accessibility'
import { DESK, expect, test } from './editor-fixtures'

const NESTED = `name: nested
model: test/test-model
supervisors:
  root: { children: [team, spare], maxRestarts: 1 }
  team: { children: [first, second, third], strategy: rest-for-one, maxRestarts: 2 }
agents:
  second: { instructions: Count the words. }
`

test('the crash preview shows who restarts, and where more crashes end up', async ({ page, open }) => {
  const { editor } = await open(NESTED)
  await editor.select('second')
  await editor.press('c')
  await expect(editor.card('first')).toContainText('Carries on')
  await expect(editor.card('third')).toContainText('Restarts')
  const crashes = page.getByRole('region', { name: 'Crash preview' }).getByRole('radio')
  await expect(crashes).toHaveText([
    /The first crash.*team restarts second and third/,
    /Crash 3 in a row.*team gives up. root restarts team, first, second and third/,
    /Crash 6 in a row.*team and root give up.*a person is asked/,
  ])
  await crashes.last().click()
  await expect(editor.card('spare')).toContainText('Stays down')
  await expectAccessible(page)

  await editor.select('team')
  await editor.choose('Restart strategy', 'one-for-all')
  await editor.select('second')
  await crashes.first().click()
  await expect(editor.card('first')).toContainText('Restarts')
})

test('advice stands apart from problems, and goes once it is taken', async ({ page, open }) => {
  const { editor } = await open(DESK.replace('Refunds an order.', 'Finds an order.'))
  await expect(editor.problems).toContainText('No problems')
  await editor.button('1 tip').click()
  await editor.problems.getByRole('button', { name: 'cannot tell them apart' }).click()
  await expect(editor.inspector.getByRole('list', { name: 'Tips' })).toBeVisible()
  await expectAccessible(page)
  await editor.field('Description').fill('Pays money back.')
  await expect(editor.button('1 tip')).toBeHidden()
})

test('the history shows what each revision changed, and restores one', async ({ page, open }) => {
  const { editor, stored } = await open(DESK)
  await editor.select('lookup')
  await editor.field('Description').fill('Looks it up.')
  const edited = await stored()
  await editor.button('History').click()
  const changes = page.getByRole('region', { name: 'Changes' })
  await expect(changes.getByRole('insertion')).toHaveText(['description: Looks it up.'])
  await expectAccessible(page)

  await page.getByRole('radio', { name: 'Revision 1' }).click()
  await page.getByRole('radio', { name: 'What restoring would change' }).click()
  await expect(changes.getByRole('deletion')).toHaveText(['description: Looks it up.'])
  await editor.button('Restore revision 1').click()
  expect(await stored()).toBe(DESK)
  await editor.button('Undo').click()
  expect(await stored()).toBe(edited)
})

test('the YAML pane completes keys and choices', async ({ page, open }) => {
  const { editor, stored } = await open(DESK)
  await editor.button('YAML').click()
  await editor.yaml.press('ControlOrMeta+End')
  for (const [typed, choice] of [
    ['    cont', /^context/],
    ['req', /^request/],
  ]) {
    await page.keyboard.type(typed)
    await page.getByRole('option', { name: choice }).click()
  }
  expect(await stored()).toBe(`${DESK}    context: request`)
})

test('a tree is exported as a picture, a diagram and a schema', async ({ open }) => {
  const { editor } = await open(DESK)
  const picture = await editor.export('Export PNG')
  // Two cards and a gap across, two rows down, a margin, and two pixels to the point.
  expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16), picture.readUInt32BE(20)]).toEqual([
    'PNG',
    904,
    544,
  ])
  expect(String(await editor.export('Export Mermaid'))).toContain('n2(["lookup"])')
  expect(JSON.parse(await editor.export('JSON Schema')).title).toBe('Treeline tree file')
})

test('a node is tried alone, and a run lights up the canvas', async ({ page, models, open }) => {
  const { editor } = await open(
    NESTED.replace('maxRestarts: 1', 'mode: pipeline').replace('maxRestarts: 2', 'mode: pipeline'),
  )
  const panel = page.getByRole('region', { name: 'Run', exact: true })
  let answer = (_text: string) => {}
  models.script = () =>
    new Promise((resolve) => {
      answer = resolve
    })

  await editor.select('second')
  await editor.press('r')
  await editor.runDialog.getByRole('textbox', { name: 'Brief' }).fill('One two three')
  await editor.runDialog.getByRole('button', { name: 'Start run' }).click()
  await expect(editor.card('second')).toContainText('Working')
  expect((await models.waitFor()).system).toContain('Count the words.')
  answer('Three words.')
  await expect(panel).toContainText('Three words.')
  await expect(editor.card('first')).not.toContainText('Done')
  await expectAccessible(page)

  models.script = () => 'Passed on.'
  await editor.button('Run').click()
  await editor.runDialog.getByRole('textbox', { name: 'Request' }).fill('Go')
  await editor.button('Run in the editor').click()
  await expect(panel).toContainText('4 calls')
  await expect(page).toHaveURL(new RegExp(`run=${(await panel.getByRole('link').getAttribute('href')).split('/')[2]}`))
  await page.reload()
  await expect(editor.card('spare')).toContainText('Done')
  await editor.select('first')
  await expect(page).toHaveURL(/node=first/)
  await panel.getByRole('link', { name: 'Open the run' }).click()
  await expect(page).toHaveURL(/\/runs\/\w/)
  await page.goBack()
  await expect(editor.field('Name')).toHaveValue('first')
})

test('a lit edge passes beneath the button that adds a child', async ({ page, open, models }) => {
  let answer: (text: string) => void
  models.script = () => new Promise((resolve) => (answer = resolve))
  const { editor } = await open('supervisors: { root: { mode: pipeline, children: [clerk] } }')
  await editor.button('Run').click()
  await editor.runDialog.getByRole('textbox', { name: 'Request' }).fill('Go')
  await editor.button('Run in the editor').click()
  await expect(editor.card('clerk')).toContainText('Working')
  await models.waitFor()
  // The pointer passes through edges, and so would the search for what is on top.
  await page.locator('.lit path').evaluate((path) => path.style.setProperty('pointer-events', 'stroke'))
  const layers = await editor.button('Add under root').evaluate((button) => {
    const { x, y, width, height } = button.getBoundingClientRect()
    const stack = document.elementsFromPoint(x + width / 2, y + height / 2)
    return stack.filter((each) => each === button || each.matches('.lit path')).map(({ localName }) => localName)
  })
  expect(layers).toEqual(['button', 'path'])
  answer('Done.')
})

test.describe('with a tool server that has not been started', () => {
  const program = join(import.meta.dirname, '../node_modules/@modelcontextprotocol/server-everything/dist/index.js')
  const script = `require('fs').writeFileSync('started', ''); import(${JSON.stringify(program)})`
  const kit = { type: 'mcp', command: process.execPath, args: ['-e', script], cwd: '.', readOnly: ['echo'] }
  test.use({ serverOptions: { config: { tools: { kit } } } })

  test('the picker lists its tools, and only a person’s choice starts it', async ({ page, server, open }) => {
    const { editor, stored } = await open(`${DESK}    tools: [kit/get-sum]\n`)
    await editor.select('refunds')
    await editor.button('Add a tool').click()
    const load = page.getByRole('option', { name: 'Ask kit for its tools' })
    await expect(load).toBeVisible()
    expect(existsSync(join(server.folder, 'started'))).toBe(false)

    await load.click()
    const echo = page.getByRole('option', { name: /^echo.*Read-only/ })
    await expect(echo).toBeVisible()
    expect(existsSync(join(server.folder, 'started'))).toBe(true)
    await expectAccessible(page)
    await echo.click()
    await expect(editor.inspector.getByRole('group', { name: 'Tools' })).toContainText('Writes, after approval')
    expect(parse(await stored()).agents.refunds.tools).toEqual(['kit/get-sum', 'kit/echo'])
  })
})
