import { expect, test } from 'vitest'
import { PASSWORD, pathOf, Visitor } from '../visitor'
import { emptyCluster } from './scratch-cluster'

test('people are known to every server, are cut off on all at once, and share one allowance of guesses', async () => {
  const { cluster, add } = await emptyCluster()
  const [here, there] = (await Promise.all([add('server-1', 'serve'), add('server-2', 'serve')])).map(({ url }) => url)
  const owner = Visitor.withToken(here, cluster.env.TREELINE_TOKEN)
  const strangers = [new Visitor(here), new Visitor(there)]

  const link = pathOf((await owner.api.links.invite.mutate({ role: 'editor' })).url)
  const joins = await Promise.all(
    strangers.map((each, index) => each.submit(link, { name: `Ana ${index + 2}`, password: PASSWORD })),
  )
  expect(joins.map(({ status }) => status).sort()).toEqual([302, 404])
  const ana = joins.find(({ status }) => status === 302).visitor.at(here)
  const { id, name } = await ana.api.account.get.query()

  for (const path of ['people', 'links', 'tokens']) {
    expect([400, 404]).toContain((await owner.fetch(`/api/v1/${path}/%00`, { method: 'DELETE' })).status)
  }

  async function isCutOff(visitor, change) {
    const socket = await visitor.at(there).openSocket()
    expect(await socket.call('subscription', 'runs.changes')).toBe(200)
    await change()
    await socket.closed
    return (await visitor.at(there).status()) === 401
  }
  const token = await ana.makeToken('ci')
  const [listed] = (await ana.api.tokens.list.query()).tokens
  const second = await strangers[1].signIn(name)
  const byLink = (await strangers[0].submit('/', { token: cluster.env.TREELINE_TOKEN })).visitor
  expect(await isCutOff(ana, () => owner.api.people.setRole.mutate({ id, role: 'viewer' }))).toBe(false)
  expect(await token.at(there).api.account.get.query()).toMatchObject({ role: 'viewer' })
  expect(await isCutOff(token, () => ana.api.tokens.revoke.mutate(listed))).toBe(true)
  expect(await isCutOff(second, () => second.at(here).api.account.signOut.mutate())).toBe(true)
  expect(await isCutOff(byLink, () => byLink.api.account.signOut.mutate())).toBe(true)
  expect(await isCutOff(ana, () => owner.api.people.remove.mutate({ id }))).toBe(true)

  for (let index = 0; index < 10; index++) {
    expect(await Visitor.withToken(here, `guess-${index}`).status()).toBe(401)
  }
  await expect.poll(() => owner.at(there).status()).toBe(429)
})
