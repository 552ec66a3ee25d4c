import { expect, test } from 'vitest'
import { emptyInstallation } from '../testing/installation'
import { treeline } from '../testing/treeline-process'

test('a command does not wait for a server that has the database and another data folder', async () => {
  const { serve, command, cwd, env } = emptyInstallation()
  await serve()
  expect(await treeline(['runs', '--data', 'elsewhere'], { cwd, env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/is in use.*--url/),
  })
  expect(await command(['runs'])).toMatchObject({ code: 0 })
})

test('commands on one data folder take turns with the database', async () => {
  const { command } = emptyInstallation()
  const outcomes = await Promise.all([command(['runs']), command(['trees']), command(['inbox'])])
  expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0])
})
