import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { noFigures } from '@/server/core/overview/figures'
import { DAY } from '@/server/core/overview/periods'
import { MAX_MESSAGE_BYTES } from '@/server/engine/broadcast'
import { StaleWriterError } from '@/server/engine/journal'
import { type PostgresServer, startPostgres } from '@/server/testing/postgres-server'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { scratchStore } from '@/server/testing/scratch-store'

let postgres: PostgresServer
beforeAll(async () => {
  postgres = await startPostgres()
})
afterAll(() => postgres.close())

let schemas = 0
/** Stores that share a new schema, one at each address. Each stands for a process. */
function stores(...urls) {
  const schema = `s${++schemas}`
  return Promise.all(urls.map((url) => scratchStore(scratchFolder(), { url: `${url}?schema=${schema}`, shared: true })))
}
const several = (length) => stores(...Array.from({ length }, () => postgres.url()))

const ONE = { ...noFigures(), count: 1 }
/** A run from start to end in one append. */
const whole = (id, treeName = 'tree') => ({
  runId: id,
  events: [{ seq: 1, at: 1, type: 'run.started', setup: { treeName } }],
  summary: { id, status: 'succeeded', treeName, request: '', startedAt: 1, endedAt: 2 },
  figures: { run: ONE, agents: new Map([['agent', ONE]]) },
})
const next = (runId) => ({ runId, events: [{ seq: 2, at: 2, type: 'run.resumed' }] })
const counted = async ({ catalog }) => (await catalog.tallies({ step: DAY, since: 0 })).steps[0].count

/** Passes traffic on to the server, until it is told to lose a reply or to stall as a frozen sender does. */
async function faultyLink() {
  const link = { url: '', loseReplyTo: undefined, stallAt: undefined, isStalled: false, thaw() {} }
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(postgres.url()).port), '127.0.0.1')
    for (const socket of [client, upstream]) socket.on('error', () => {})
    upstream.on('close', () => client.destroy()).pipe(client)
    client.on('close', () => upstream.destroy())
    client.on('data', (chunk) => {
      if (link.loseReplyTo && chunk.includes(link.loseReplyTo)) {
        link.loseReplyTo = undefined
        upstream
          .unpipe()
          .once('data', () => client.destroy())
          .resume()
      }
      const stall = link.stallAt ? chunk.indexOf(link.stallAt) : -1
      if (stall < 0) return upstream.write(chunk)
      upstream.write(chunk.subarray(0, stall))
      client.pause()
      const thaw = () => upstream.write(chunk.subarray(stall), () => client.resume())
      Object.assign(link, { stallAt: undefined, isStalled: true, thaw })
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return Object.assign(link, { url: postgres.url().replace(/:\d+/, `:${server.address().port}`) })
}

describe('commits', () => {
  test('that touch the same figures in opposite orders never deadlock, and all count', async () => {
    const workers = await several(4)
    // Each row is slow, so that the commits overlap. A deadlock would be retried, so it is left unbroken.
    await postgres.query(`SET search_path = s${schemas};
      CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        SET LOCAL deadlock_timeout = '10min'; PERFORM pg_sleep(0.005); RETURN NEW;
      END $$;
      CREATE TRIGGER dawdle BEFORE INSERT ON "Shared" FOR EACH ROW EXECUTE FUNCTION dawdle();
      CREATE TRIGGER dawdle BEFORE INSERT ON "Tally" FOR EACH ROW EXECUTE FUNCTION dawdle()`)
    for (const round of [1, 2, 3]) {
      await Promise.all(
        workers.map(({ journal }, worker) => {
          const batch = Array.from({ length: 4 }, (_, tree) => whole(`${worker}-${round}-${tree}`, `tree ${tree}`))
          return journal.commit(worker % 2 ? batch : batch.reverse())
        }),
      )
    }
    expect(await counted(workers[0])).toBe(48)
  })

  test('of the very same events by several processes have one winner', async () => {
    const results = await Promise.allSettled((await several(4)).map(({ journal }) => journal.commit([whole('a')])))
    expect(results.flatMap(({ reason }) => reason ?? [])).toEqual(Array(3).fill(new StaleWriterError(['a'])))
  })

  test('ride out a restart, during which other queries fail clearly', async () => {
    const [store] = await several(1)
    await store.journal.commit([whole('a')])
    let commit: Promise<void>
    await postgres.restart(async () => {
      commit = store.journal.commit([whole('b')])
      await expect(store.catalog.run('a')).rejects.toMatchObject({ code: 'unavailable' })
      await expect(store.settings.get('key')).rejects.toMatchObject({ code: 'unavailable' })
    })
    await commit
    expect(await counted(store)).toBe(2)
  })

  test('whose reply is lost succeed, once', async () => {
    const link = await faultyLink()
    const [store] = await stores(link.url)
    link.loseReplyTo = 'unanswered'
    await store.journal.commit([whole('unanswered'), whole('b')])
    expect([link.loseReplyTo, await counted(store)]).toEqual([undefined, 2])
  })

  test('lock nothing while their sender is frozen halfway, and are then fenced', async () => {
    const link = await faultyLink()
    const [frozen, other] = await stores(link.url, postgres.url())
    link.stallAt = '"TalliedTree"'
    const late = frozen.journal.commit([whole('a')])
    await expect.poll(() => link.isStalled).toBe(true)
    await other.journal.commit([whole('a')])
    link.thaw()
    await expect(late).rejects.toEqual(new StaleWriterError(['a']))
  })

  test('are fenced when their run has been deleted meanwhile', async () => {
    const [sleeper, other] = await several(2)
    await sleeper.journal.commit([whole('a'), whole('b')])
    await other.archive.delete(['a'])
    await expect(sleeper.journal.commit([next('b'), next('a')])).rejects.toEqual(new StaleWriterError(['a']))
  })
})

test('a transaction whose process has frozen is ended, and others go on', async () => {
  const [frozen, other] = await several(2)
  const transaction = frozen.database.prisma.$transaction(async ({ setting }) => {
    await setting.create({ data: { key: 'key', value: '"frozen"' } })
    await other.settings.set('key', 'other')
  })
  await expect(transaction).rejects.toThrow()
  expect(await frozen.settings.get('key')).toBe('other')
})

test('shared values last exactly as long as their runs, while several processes commit and delete', async () => {
  const all = await several(4)
  await Promise.all(
    all.map(async ({ journal, archive }, worker) => {
      for (let round = 0; round < 30; round++) {
        const id = `${worker}-${round}`
        await journal.commit([whole(id)])
        expect(await all[0].database.prisma.shared.count()).toBe(1)
        const deleted = await Promise.all([archive.delete([id]), all[0].archive.delete([id])])
        expect(deleted.flat()).toContain(id)
      }
    }),
  )
  expect(await all[0].database.prisma.shared.count()).toBe(0)
})

test('of several replacements of a tree’s cases at once, one is left', async () => {
  const all = await several(4)
  const { id } = await all[0].trees.create('yaml', {}, 'owner')
  const many = Array.from({ length: 500 }, () => ({ request: 'made up' }))
  await Promise.all(all.map(({ cases }) => cases.add(id, many, { replace: true })))
  expect(await all[0].cases.counts()).toEqual({ [id]: 500 })
})

describe('the broadcast', () => {
  function heardBy({ broadcast }, topic) {
    const heard = []
    return { heard, stop: broadcast.listen(topic, (message) => heard.push(message)) }
  }

  test('reaches every process in order, repeats and all', async () => {
    const [sender, other] = await several(2)
    const topic = 'a "topic"\n'
    const [own, theirs, stopped, elsewhere] = [sender, other, other]
      .map((store) => heardBy(store, topic))
      .concat(heardBy(other, 'a'))
    stopped.stop()
    const messages = [
      'same',
      'same',
      '',
      undefined,
      '"\\\n{,}🌲',
      '"'.repeat(MAX_MESSAGE_BYTES),
      ...Array.from({ length: 500 }, (_, n) => `${n}`),
    ]
    for (const message of [...messages, 'x'.repeat(9000), 'nul\0']) sender.broadcast.send(topic, message)

    for (const { heard } of [own, theirs]) await expect.poll(() => heard).toEqual([...messages, undefined, undefined])
    expect([stopped.heard, elsewhere.heard]).toEqual([[], []])
  })

  test('is closed to whoever shares the database, but not the secret', async () => {
    const open = (secret) =>
      scratchStore(scratchFolder(), { url: `${postgres.url()}?schema=closed`, shared: true, secret })
    const [ours, theirs] = [await open('one made-up secret'), await open('another')]
    const [we, they] = [heardBy(ours, 'errands'), heardBy(theirs, 'errands')]
    theirs.broadcast.send('errands', 'theirs')
    await expect.poll(() => they.heard).toEqual(['theirs'])
    ours.broadcast.send('errands', 'ours')
    await expect.poll(() => we.heard).toEqual(['ours'])
  })

  test('says that messages may have been missed after a restart, and goes on', async () => {
    const [sender, other] = await several(2)
    const { heard } = heardBy(other, 'topic')
    await postgres.restart()
    await expect.poll(() => heard).toContain(undefined)
    sender.broadcast.send('topic', 'after')
    await expect.poll(() => heard).toContain('after')
  })

  test('tells the others when only the sender’s connection has failed', async () => {
    const link = await faultyLink()
    const [sender, other] = await stores(link.url, postgres.url())
    const { heard } = heardBy(other, 'another topic')
    link.loseReplyTo = 'in doubt'
    sender.broadcast.send('topic', 'in doubt')
    await expect.poll(() => heard).toEqual([undefined])
  })
})
