import { parse } from 'yaml'
import { startModelServer } from '../server/testing/model-server/model-server'
import { expectAccessible } from './accessibility'
import { childrenIn, DESK, expect, test } from './editor-fixtures'
import { EditorPage } from './editor-page'

test('in the list, a tree that is only empty shows no problem', async ({ page, server }) => {
  for (const yaml of ['name: [unreadable', 'name: new']) await server.api.trees.create.mutate({ yaml })
  await page.goto('/trees')
  const rows = page.getByRole('region', { name: 'Your trees' }).getByRole('listitem')
  await expect(rows.filter({ hasText: 'newNo nodes yet' })).toHaveCount(1)
  await expect(rows.filter({ hasText: 'problem' })).toHaveText([/^untitled/])
})

test('an empty tree is told what to add, and has nothing marked as wrong', async ({ page, open }) => {
  const { editor } = await open('name: new\n')
  await editor.button('Run').click()
  await expect(page.getByRole('dialog')).toContainText('Add a supervisor or an agent first.')
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Show' })).toHaveCount(0)
  await editor.button('Back to the tree').click()
  await editor.button('YAML').click()
  await expect(page.locator('.cm-content')).toContainText('name: new')
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0)
  await page.locator('.cm-content').fill('nome: new')
  await expect(page.locator('.cm-lintRange-error').first()).toBeVisible()
})

test('a tree is dragged together and rearranged, and every step can be undone', async ({ page, open }) => {
  const { editor, stored } = await open('name: new\n')
  await expect(page.getByText('Drag a supervisor here')).toBeVisible()
  await expect(editor.problems).toHaveText('Add a supervisor or an agent to begin')
  await expectAccessible(page)

  await editor.add('supervisor', 'root')
  await editor.add('supervisor', 'left', { under: 'root' })
  await editor.add('supervisor', 'right', { after: 'left' })
  await editor.add('agent', 'b', { under: 'left' })
  await editor.add('agent', 'a', { before: 'b' })
  await editor.button('Add under right').click()
  await page.getByRole('menuitem', { name: 'Add agent' }).click()
  await editor.name('c')
  const built = await stored()
  expect(childrenIn(built)).toEqual({ root: ['left', 'right'], left: ['a', 'b'], right: ['c'] })

  await editor.dragFrom(editor.card('root'), { under: 'left' })
  await expect(editor.dropLabel).toContainText('would make a cycle')
  await page.mouse.up()
  await editor.dragFrom(editor.card('a'), { under: 'right' })
  await expect(editor.dropLabel).toContainText('Under right, after c')
  await page.keyboard.press('Escape')
  await page.mouse.up()
  expect(await editor.exportYaml()).toBe(built)

  await editor.move('left', { before: 'c' })
  await editor.dragFrom(editor.card('root').getByTitle('Drag to a child'), { under: 'b' })
  await page.mouse.up()
  const moved = await stored()
  expect(childrenIn(moved)).toEqual({ root: ['right', 'b'], left: ['a'], right: ['left', 'c'] })

  for (let step = 0; step < 2; step++) await editor.button('Undo').click()
  expect(await stored()).toBe(built)
  for (let step = 0; step < 2; step++) await editor.button('Redo').click()
  expect(await stored()).toBe(moved)

  await page.reload()
  await expect(editor.field('Name')).toHaveValue('b')
  await expect(editor.canvas.locator('.react-flow__edge')).toHaveCount(5)
  await expectAccessible(page)
})

test('the keyboard alone adds, names, reorders, moves and deletes', async ({ page, open }) => {
  const { editor, stored } = await open(DESK)
  await editor.press('ArrowDown', 's')
  await editor.name('team')
  await editor.press('a')
  await editor.name('writer')
  await editor.press('ArrowUp', '[', 'ArrowLeft', 'm')
  await page.keyboard.type('team')
  await editor.press('Enter')
  await expect(page.getByRole('dialog')).toBeHidden()

  await editor.press('F2')
  await page.keyboard.type('writer')
  await editor.press('Enter')
  await expect(editor.canvas.getByRole('alert')).toContainText('already a node named "writer"')
  await editor.press('ControlOrMeta+a')
  await editor.name('finder')
  expect(childrenIn(await stored())).toEqual({ root: ['team', 'refunds'], team: ['writer', 'finder'] })

  await editor.press('ArrowUp', 'Delete')
  expect(parse(await stored())).toEqual({
    name: 'desk',
    supervisors: { root: { children: ['refunds'] } },
    agents: { refunds: { description: 'Refunds an order.' } },
  })
})

test('the inspector writes settings, shows what is inherited, and keeps what it cannot write', async ({
  page,
  open,
}) => {
  const { editor, stored } = await open(`model: local/small\n${DESK}`)
  await editor.field('Cost limit').fill('$0.50')
  await editor.select('root')
  await editor.choose('Mode', 'pipeline')
  await editor.unfold('Waiting for a person')
  await editor.field('Deadline').fill('2h')

  await editor.select('refunds')
  await expect(editor.inspector.getByRole('group', { name: 'Model' })).toContainText('from the tree')
  await expect(editor.field('Deadline')).toHaveAttribute('placeholder', '2h')
  await editor.field('Instructions').pressSequentially('Be brief: no "extras".\n# Really')
  await editor.inspector.getByRole('checkbox', { name: 'lookup' }).uncheck()
  await editor.button('Add a tool').click()
  await page.keyboard.type('shop/refund')
  await page.getByRole('option', { name: 'Use as typed' }).click()
  await editor.button('Always ask before tool 1').click()
  for (const [kind, text] of [
    ['Schema', '{"type": "object"}'],
    ['Judge', 'It is polite.'],
  ]) {
    await editor.button('Add a check').click()
    await page.getByRole('menuitem', { name: kind }).click()
    await expect(editor.inspector.locator('textarea:focus')).toBeEmpty()
    await page.keyboard.type(text)
  }
  await editor.button('Add a check').click()
  await page.getByRole('menuitem', { name: 'Checker' }).click()
  await editor.button('New checker').click()
  await expect(editor.card('refunds')).toContainText('1 approval')

  await editor.field('Deadline').fill('soon')
  await editor.select('lookup')
  await editor.select('refunds')
  await expect(editor.field('Deadline')).toHaveValue('soon')
  await expect(editor.inspector.getByRole('alert')).toContainText('Not saved. Deadline must be a duration')
  await expectAccessible(page)

  const { limits, supervisors, agents } = parse(await stored())
  expect(limits).toEqual({ cost: 0.5 })
  expect(supervisors.root).toMatchObject({ mode: 'pipeline', deadline: '2h' })
  expect(agents.refunds).toEqual({
    description: 'Refunds an order.',
    instructions: 'Be brief: no "extras".\n# Really',
    uses: [],
    tools: [{ use: 'shop/refund', approval: 'required' }],
    checks: [{ schema: { type: 'object' } }, { judge: 'It is polite.' }, { agent: 'checker' }],
  })
})

test('the YAML is live both ways, survives being broken, and keeps its mark and line ends', async ({ page, open }) => {
  const asSaved = (text) => `\uFEFF# From Notepad\n${text}`.replaceAll('\n', '\r\n')
  const { editor } = await open(asSaved(DESK))
  expect(await editor.exportYaml()).toBe(asSaved(DESK))

  await editor.button('YAML').click()
  await editor.select('lookup')
  await editor.field('Description').fill('Finds it.')
  await expect(editor.yaml).toContainText('description: Finds it.')

  await editor.yaml.press('ControlOrMeta+End')
  await page.keyboard.insertText('  spare: {\n')
  await expect(editor.canvas).toContainText('The YAML cannot be read')
  await expect(editor.card('refunds')).toBeVisible()
  await expectAccessible(page)
  await editor.saved()
  await page.reload()
  await expect(editor.card('refunds')).toBeVisible()

  await editor.yaml.press('ControlOrMeta+End')
  await page.keyboard.insertText('    retries: 1 }\n')
  await editor.problems.getByRole('button', { name: 'two roots' }).click()
  await expect(editor.field('Name')).toHaveValue('spare')
  await editor.problems.getByRole('button', { name: 'Line 11' }).click()
  await expect(editor.yaml).toBeFocused()
  await expect(editor.yaml.locator('.cm-activeLine .cm-lintRange-error').first()).toContainText('spare')

  const edited = `${DESK.replace('Finds an order.', 'Finds it.')}  spare: {\n    retries: 1 }\n`
  expect(await editor.exportYaml()).toBe(asSaved(edited))
})

test('a stale save is refused, and neither edit is lost', async ({ page, server, open }) => {
  const { editor, id, stored } = await open(DESK)
  await editor.select('refunds')
  const theirs = DESK.replace('Finds an order.', 'Theirs.')
  await server.api.trees.save.mutate({ id, revision: 1, yaml: theirs })
  await editor.field('Description').fill('Mine.')
  await editor.button('Combine both').click()
  const combined = await stored()
  expect(combined).toBe(theirs.replace('Refunds an order.', 'Mine.'))
  await expect(editor.button('Undo')).toBeDisabled()

  await server.api.trees.save.mutate({ id, revision: 3, yaml: combined.replace('Mine.', 'Theirs again.') })
  await editor.field('Description').fill('Mine again.')
  await expect(page.getByText('The two sets of changes overlap.')).toBeVisible()
  await expectAccessible(page)
  await editor.button('Save mine as a new tree').click()
  await page.waitForURL((url) => !url.pathname.endsWith(id))
  await expect(editor.card('refunds')).toContainText('Mine again.')
  await editor.open(id)
  expect(await stored()).toContain('Theirs again.')
})

test('losing the server, a reply or the tab loses nothing', async ({ page, context, server, open }) => {
  const { editor, id, stored } = await open(DESK)
  await editor.select('lookup')
  await page.route('**/trees.save', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await editor.field('Description').fill('Saved, with the reply lost.')
  expect(await stored()).toContain('with the reply lost')

  await server.kill()
  await editor.field('Description').fill('Typed with the server away.')
  await expect(page.getByText('This browser keeps your changes')).toBeVisible()
  await editor.field('Instructions').fill('Typed as the tab closed.')
  const closed = page.waitForEvent('close')
  await page.close({ runBeforeUnload: true })
  await closed

  await server.restart()
  const reopened = new EditorPage(await context.newPage())
  await reopened.open(id)
  await reopened.saved()
  const { yaml } = await server.api.trees.get.query({ id })
  expect(parse(yaml).agents.lookup).toEqual({
    description: 'Typed with the server away.',
    instructions: 'Typed as the tab closed.',
  })
})

test('Run says what stands in its way, and starts the tree as it is on screen', async ({ page, server, open }) => {
  const { editor, id } = await open('x-sample-request: Sum it up.\nsupervisors:\n  solo:\n')
  await editor.button('Run').click()
  await expect(editor.runDialog).toContainText('"solo" has no children')
  await editor.button('Show').click()
  await editor.button('Actions for solo').click()
  await page.getByRole('menuitem', { name: 'Make it an agent' }).click()
  await expect(editor.problems).toContainText('No problems')

  await editor.button('Run').click()
  await expect(editor.runDialog.getByRole('link', { name: 'Open Settings' })).toBeVisible()
  await expectAccessible(page)
  const rehearsal = await server.api.runs.get.query({ id: await editor.start() })
  expect(rehearsal).toMatchObject({ rehearsal: true, request: 'Sum it up.' })

  const models = await startModelServer(() => 'Done.')
  try {
    await server.api.connections.save.mutate({ name: 'local', ...models.provider() })
    await editor.open(id)
    await editor.select('solo')
    await editor.field('Instructions').fill('Typed just before the run.')
    await page.keyboard.press('ControlOrMeta+Enter')
    await editor.runDialog.getByRole('combobox', { name: 'Default model' }).click()
    await page.getByRole('option', { name: 'test-model' }).click()
    await expect(page.getByText('Which model should your trees use?')).toBeHidden()
    await editor.runDialog.locator('input[type=file]').setInputFiles([
      { name: 'notes.md', mimeType: '', buffer: Buffer.from('Crème brûlée') },
      { name: 'sheet.xlsx', mimeType: '', buffer: Buffer.from([0x50, 0x4b, 0, 0xff]) },
    ])
    await expect(editor.runDialog.getByRole('alert')).toContainText('sheet.xlsx is not UTF-8 text')
    await editor.start()

    const { system, messages } = await models.waitFor()
    expect(system).toContain('Typed just before the run.')
    expect(JSON.stringify(messages)).toContain('Crème brûlée')
  } finally {
    await models.close()
  }
})

test('refused text follows a rename, and deleting a step says who loses its result', async ({ page, open }) => {
  const { editor } = await open(
    'supervisors:\n  line: { mode: pipeline, children: [a, b, c] }\nagents:\n  c: { uses: [a], checks: [{ schema: { type: object } }] }\n',
  )
  await editor.select('c')
  await editor.field('Schema of check 1').fill('{"type": ')
  await expect(page.getByText(/^Not saved\./)).toBeVisible()
  await editor.select('c')
  await page.keyboard.press('F2')
  await page.keyboard.type('last')
  await page.keyboard.press('Enter')
  await expect(editor.card('last')).toBeVisible()
  await expect(editor.field('Schema of check 1')).toHaveValue('{"type": ')

  await editor.select('a')
  await page.keyboard.press('Delete')
  await expect(page.getByText('That result is no longer given to last.')).toBeVisible()
})
