import { expect, test } from 'vitest'
import { scratchServer } from '../testing/scratch-server'

test('a tree’s cases and an eval’s results come a page at a time, or whole', async () => {
  const server = await scratchServer()
  await server.connectModels(() => 'Done')
  const { id: treeId } = await server.api.trees.create.mutate({ yaml: 'agents: { clerk: }' })
  // Past nine, where the order of numbers is not that of their digits.
  const requests = Array.from({ length: 12 }, (_, index) => `Request ${index + 1}`)
  await server.api.cases.add.mutate({ treeId, cases: requests.map((request) => ({ request, expected: 'clerk' })) })
  const { id } = await server.api.evals.start.mutate({ treeId })
  await server.api.evals.get.query({ id, wait: 60 })

  for (const [list, path] of Object.entries({ cases: `/trees/${treeId}/cases`, results: `/evals/${id}/results` })) {
    const pages = []
    for (let query = ''; query !== undefined; ) {
      const { body } = await server.rest(`GET ${path}?limit=4${query}`)
      pages.push(body[list])
      query = body.nextCursor ? `&cursor=${body.nextCursor}` : undefined
    }
    expect(pages.map(({ length }) => length)).toEqual([4, 4, 4])
    expect(pages.flat().map(({ request }) => request)).toEqual(requests)
    expect((await server.rest(`GET ${path}`)).body).toMatchObject({ [list]: pages.flat(), nextCursor: null })
  }
  expect((await server.api.evals.results.query({ id })).confusions).toMatchObject([{ cases: 12 }])
  expect((await server.api.evals.results.query({ id, limit: 4 })).confusions).toMatchObject([{ cases: 4 }])
  expect((await server.rest('GET /evals/gone/results?limit=4')).status).toBe(404)
})
