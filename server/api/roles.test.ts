/** Every way into the server, tried by every kind of caller. The tables are written by hand, and must be complete. */
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { packageRoot } from '../package-root'
import { DESK } from '../testing/desk'
import { TestServer } from '../testing/test-server'
import { Visitor } from '../testing/visitor'
import { ROUTES } from './http/routes'
import { appRouter } from './router'

const ALL = ['owner', 'editor', 'approver', 'viewer']
const DECIDERS = ['owner', 'editor', 'approver']
const BUILDERS = ['owner', 'editor']
const OWNERS = ['owner']
/** Everyone, but not through an API token. */
const IN_PERSON = [...ALL]
const OWNERS_IN_PERSON = [...OWNERS]

const PROCEDURES = {
  'trees.list': [ALL, 'GET /trees'],
  'trees.examples': [ALL, 'GET /examples'],
  'trees.get': [ALL, 'GET /trees/:id'],
  'trees.export': [ALL, 'GET /trees/:id/export'],
  'trees.revisions': [ALL, 'GET /trees/:id/revisions'],
  'trees.create': [BUILDERS, 'POST /trees'],
  'trees.save': [BUILDERS, 'PUT /trees/:id'],
  'trees.rename': [BUILDERS, 'POST /trees/:id/rename'],
  'trees.duplicate': [BUILDERS, 'POST /trees/:id/duplicate'],
  'trees.archive': [BUILDERS, 'POST /trees/:id/archive'],
  'trees.remove': [BUILDERS, 'DELETE /trees/:id'],

  'runs.list': [ALL, 'GET /runs'],
  'runs.get': [ALL, 'GET /runs/:id'],
  'runs.events': [ALL, 'GET /runs/:id/events'],
  'runs.watch': [ALL, 'GET /runs/:id/events'],
  'runs.changes': [ALL],
  'runs.download': [ALL, 'GET /runs/:id/download'],
  'runs.start': [BUILDERS, 'POST /runs'],
  'runs.cancel': [BUILDERS, 'POST /runs/:id/cancel'],
  'runs.crash': [BUILDERS, 'POST /runs/:id/crash'],
  'runs.fork': [BUILDERS, 'POST /runs/:id/fork'],
  'runs.delete': [OWNERS, 'DELETE /runs/:id'],
  'runs.deleteMany': [OWNERS],

  'escalations.list': [ALL, 'GET /escalations'],
  'escalations.count': [ALL],
  'escalations.newest': [ALL],
  'escalations.decisions': [ALL, 'GET /decisions'],
  'escalations.get': [ALL, 'GET /escalations/:id'],
  // Who may decide on a write is tried in deciding-by-role.test.ts.
  'escalations.decide': [DECIDERS, 'POST /escalations/:id/decision'],

  'evals.list': [ALL, 'GET /evals'],
  'evals.get': [ALL, 'GET /evals/:id'],
  'evals.results': [ALL, 'GET /evals/:id/results'],
  'evals.compare': [ALL, 'GET /evals/:id/compare/:other'],
  'evals.start': [BUILDERS, 'POST /evals'],
  'evals.stop': [BUILDERS, 'POST /evals/:id/stop'],
  'evals.resume': [BUILDERS, 'POST /evals/:id/resume'],
  'evals.delete': [BUILDERS, 'DELETE /evals/:id'],
  'cases.list': [ALL, 'GET /trees/:treeId/cases'],
  'cases.counts': [ALL],
  'cases.add': [BUILDERS, 'POST /trees/:treeId/cases'],
  'cases.change': [BUILDERS, 'PUT /trees/:treeId/cases/:id'],
  'cases.remove': [BUILDERS, 'DELETE /trees/:treeId/cases/:id'],

  'overview.get': [ALL, 'GET /overview'],
  'health.watch': [ALL],
  'health.cluster': [ALL, 'GET /cluster'],

  'connections.list': [ALL, 'GET /connections'],
  'connections.models': [BUILDERS, 'GET /connections/:name/models'],
  'connections.save': [OWNERS, 'PUT /connections/:name'],
  'connections.remove': [OWNERS, 'DELETE /connections/:name'],
  'connections.setDefaultModel': [OWNERS, 'PUT /default-model'],
  'connections.draftModels': [OWNERS, 'POST /connections/models'],
  'connections.test': [OWNERS, 'POST /connections/test'],
  'tools.list': [ALL, 'GET /tools'],
  'tools.check': [BUILDERS, 'POST /tools/:name/check'],
  'tools.save': [OWNERS, 'PUT /tools/:name'],
  'tools.remove': [OWNERS, 'DELETE /tools/:name'],
  'tools.setPolicy': [OWNERS, 'PUT /tools/:name/policies/:tool'],
  'tools.try': [OWNERS, 'POST /tools/:name/try'],
  'tools.resetSamples': [OWNERS, 'POST /samples/reset'],
  'retention.get': [OWNERS, 'GET /retention'],
  'retention.set': [OWNERS, 'PUT /retention'],
  'retention.preview': [OWNERS],
  'webhook.get': [OWNERS, 'GET /webhook'],
  'webhook.save': [OWNERS, 'PUT /webhook'],
  'webhook.remove': [OWNERS, 'DELETE /webhook'],
  'webhook.test': [OWNERS, 'POST /webhook/test'],

  'people.list': [OWNERS, 'GET /people'],
  'people.setRole': [OWNERS, 'PUT /people/:id'],
  'people.remove': [OWNERS, 'DELETE /people/:id'],
  'people.offerReset': [OWNERS_IN_PERSON, 'POST /people/:id/reset'],
  'links.list': [OWNERS, 'GET /links'],
  'links.invite': [OWNERS, 'POST /invitations'],
  'links.revoke': [OWNERS, 'DELETE /links/:id'],
  'activity.list': [OWNERS, 'GET /activity'],
  'tokens.list': [IN_PERSON, 'GET /tokens'],
  'tokens.create': [IN_PERSON, 'POST /tokens'],
  'tokens.revoke': [IN_PERSON, 'DELETE /tokens/:id'],
  'account.get': [ALL, 'GET /me'],
  'account.changePassword': [IN_PERSON],
  'account.signOut': [IN_PERSON],
}

const OTHER_ROUTES = {
  'GET /api/v1/openapi.json': ALL,
  'GET /api/a2a/:tree/.well-known/agent-card.json': BUILDERS,
  'POST /api/a2a/:tree': BUILDERS,
  'POST /api/mcp/:tree': BUILDERS,
  'GET /_next/static/a.js': ALL,
}

const PAGES = [
  '/evals',
  '/evals/[id]',
  '/inbox',
  '/inbox/[id]',
  '/overview',
  '/runs',
  '/runs/[id]',
  '/runs/[id]/compare/[other]',
  '/settings',
  '/trees',
  '/trees/[id]',
]

const server = await TestServer.start()
afterAll(() => server.close())
const owner = Visitor.withToken(server.url, server.token)
const nobody = new Visitor(server.url)
const tree = await server.api.trees.create.mutate({ yaml: DESK })
const run = await server.run({ treeId: tree.id, request: 'File it', rehearse: true })

const callers = [
  { who: 'nobody', arrive: async () => nobody },
  { who: 'the owner’s token', role: 'owner', arrive: async () => owner },
]
for (const [index, role] of ALL.entries()) {
  const name = `Person ${index + 2}`
  const token = await (await owner.bringIn(name, role)).makeToken('script')
  callers.push(
    { who: `the session of the ${role}`, role, arrive: () => nobody.signIn(name) },
    { who: `an API token of the ${role}`, role, isApiToken: true, arrive: async () => token },
  )
}

const typeOf = (procedure) => appRouter._def.procedures[procedure]._def.type
const verdictOf = (status) => ({ 401: 'unknown', 403: 'refused', 500: 'broken' })[status] ?? 'let in'

/** Calls carry no input, so one that is let in mostly ends as bad input. Streams and downloads are of real things. */
async function send(visitor, route, headers = {}) {
  const [method, pattern] = route.split(' ')
  const path = pattern
    .replace(/:tree\b/, tree.id)
    .replace(/\/(runs|trees)\/:id/, (whole, kind) =>
      method === 'GET' ? `/${kind}/${{ runs: run, trees: tree }[kind].id}` : whole,
    )
    .replace(/:\w+|\[\w+\]/g, 'a')
  const body = method === 'GET' ? undefined : '{}'
  const response = await visitor.fetch(path, {
    method,
    body,
    headers: { 'content-type': 'application/json', ...headers },
  })
  await response.body?.cancel()
  return verdictOf(response.status)
}

test('the tables have every procedure, route and page, and nothing else', () => {
  const routeOf = (procedure) => ROUTES.find((each) => each.procedure === procedure)?.route
  const actual = Object.keys(appRouter._def.procedures).map((procedure) => [procedure, routeOf(procedure)])
  const written = Object.entries(PROCEDURES).map(([procedure, [, route]]) => [procedure, route])
  expect(written.sort()).toEqual(actual.sort())

  const files = readdirSync(join(packageRoot, 'app'), { recursive: true })
  const served = files.flatMap((file) => /^(.*)\/(page|route)\.tsx?$/.exec(file)?.[1] ?? [])
  expect(PAGES).toEqual(served.map((path) => `/${path}`).sort())
})

test('better-auth’s own endpoints are not served', async () => {
  for (const path of ['sign-up/email', 'sign-in/email', 'update-user']) {
    const post = (visitor) => visitor.fetch(`/api/auth/${path}`, { method: 'POST', body: '{}' })
    expect([(await post(nobody)).status, (await post(owner)).status]).toEqual([401, 404])
  }
})

describe.each(callers)('$who', ({ role, isApiToken, arrive }) => {
  function expected(roles) {
    if (!role) return 'unknown'
    return roles.includes(role) && !([IN_PERSON, OWNERS_IN_PERSON].includes(roles) && isApiToken) ? 'let in' : 'refused'
  }

  /** In the order of the table, where signing out comes last. */
  async function tryAll(rows, attempt) {
    const verdicts = {}
    for (const [name] of rows) verdicts[name] = await attempt(name)
    expect(verdicts).toEqual(Object.fromEntries(rows.map(([name, roles]) => [name, expected(roles)])))
  }
  const procedures = Object.entries(PROCEDURES).map(([name, [roles]]) => [name, roles])

  test('over /api/v1, with its streams and downloads', async () => {
    const visitor = await arrive()
    await tryAll(
      procedures.filter(([name]) => PROCEDURES[name][1]),
      (name) => {
        const accept = typeOf(name) === 'subscription' ? 'text/event-stream' : '*/*'
        return send(visitor, PROCEDURES[name][1].replace(' ', ' /api/v1'), { accept })
      },
    )
  })

  test('over tRPC', async () => {
    const visitor = await arrive()
    await tryAll(procedures, (name) =>
      send(visitor, `${typeOf(name) === 'mutation' ? 'POST' : 'GET'} /api/trpc/${name}`),
    )
  })

  test('over the WebSocket', async () => {
    const opening = (await arrive()).openSocket()
    if (!role) return expect(opening).rejects.toThrow('401')
    const socket = await opening
    await tryAll(procedures, async (name) => {
      const reply = socket.call(typeOf(name), name).then(verdictOf)
      // To sign out is to close the socket that it came by.
      return name === 'account.signOut' ? Promise.race([reply, socket.closed.then(() => 'let in')]) : reply
    })
    socket.close()
  })

  test('over A2A and MCP, and on the pages', async () => {
    const visitor = await arrive()
    const rows = [...Object.entries(OTHER_ROUTES), ...PAGES.map((page) => [`GET ${page}`, ALL])]
    await tryAll(rows, (route) => send(visitor, route))
  })
})
