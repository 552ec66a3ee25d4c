import { describe, expect, test } from 'vitest'
import { noUsage } from '@/server/core/run/usage'
import { StaleWriterError } from '@/server/engine/journal'
import { scratchFolder } from '@/server/testing/scratch-folder'
import { databaseUrlFor, scratchStore } from '@/server/testing/scratch-store'
import { openStore } from './open-store'

const AWKWARD = '\uFEFFa\r\n\0b\ud800 🌲\'"?'
const NOW = 1_800_000_000_000

const setup = { yaml: 'a setup that is shared', tree: {}, models: {}, tools: [] }
const prompt = { system: 'a prompt that is shared', tools: [] }

const summary = (id, more = {}) => ({
  ...{ id, status: 'running', treeName: 'tree', request: AWKWARD, rehearsal: false },
  ...{ startedAt: NOW, usage: noUsage(), restarts: 0, ...more },
})
const event = (seq, more = {}) => ({ seq, at: NOW + seq, type: 'run.resumed', ...more })
const start = (runId, more = {}) => ({
  runId,
  events: [
    event(1, { type: 'run.started', runId, request: AWKWARD, setup }),
    event(2, { type: 'prompt.written', node: 'root', prompt: { ...prompt } }),
  ],
  summary: summary(runId, more),
})
const ask = (runId, seq) =>
  event(seq, { type: 'escalation.opened', escalation: { id: `${runId}-${seq}`, runId, question: AWKWARD } })
const ids = (rows) => rows.map(({ id }) => id)

describe('the journal', () => {
  test('reads back what follows any event', async () => {
    const { journal } = await scratchStore()
    const appends = [
      start('a'),
      { runId: 'a', events: [event(3), event(4), event(5)] },
      { runId: 'a', events: [event(6)] },
    ]
    await journal.commit([appends[0], start('b')])
    await journal.commit(appends.slice(1))

    const all = appends.flatMap(({ events }) => events)
    for (let after = 0; after <= 7; after++) expect(await journal.read('a', after)).toEqual(all.slice(after))
    expect(await journal.read(AWKWARD)).toEqual([])
  })

  test('fences a stale writer, and stores nothing else from that commit', async () => {
    const { journal, catalog } = await scratchStore()
    await journal.commit([start('a')])
    await journal.commit([{ runId: 'a', events: [event(3), event(4)] }])

    const refused = journal.commit([start('b'), { runId: 'a', events: [event(3)] }])
    await expect(refused).rejects.toBeInstanceOf(StaleWriterError)
    await expect(refused).rejects.toMatchObject({ runIds: ['a'] })
    expect(await journal.read('b')).toEqual([])
    expect(await catalog.run('b')).toBeUndefined()
  })

  test('refuses only the runs whose idempotency key is taken, in the database or in the same commit', async () => {
    const { journal } = await scratchStore()
    const claiming = (runId, key) => ({ ...start(runId), claim: { key, request: 'digest' } })
    await journal.commit([claiming('a', 'old')])

    const refused = journal.commit([claiming('b', 'new'), claiming('c', 'old'), start('d'), claiming('e', 'new')])
    await expect(refused).rejects.toEqual(new StaleWriterError(['c', 'e']))
  })

  test('stores a setup again if it was deleted with its last run', async () => {
    const { journal, archive, database } = await scratchStore()
    await journal.commit([start('a', { endedAt: NOW })])
    await archive.delete(['a'])
    expect(await database.prisma.shared.count()).toBe(0)
    await journal.commit([start('b')])
    expect(await database.prisma.shared.count()).toBe(2)
  })

  test('stores a setup and a prompt once, even if the commit that first brought them failed', async () => {
    const folder = scratchFolder()
    const first = await openStore(folder, { url: databaseUrlFor(folder) })
    await first.journal.commit([{ runId: 'stale', events: [event(1)] }])
    await expect(first.journal.commit([start('stale')])).rejects.toThrow()
    for (const runId of ['a', 'b', 'c']) await first.journal.commit([start(runId)])
    await first.close()

    const { journal, database } = await scratchStore(folder)
    await journal.commit([start('d')])
    for (const runId of ['a', 'c', 'd']) expect(await journal.read(runId)).toEqual(start(runId).events)
    expect(await database.prisma.shared.count()).toBe(2)
    expect(await database.prisma.append.count({ where: { events: { contains: 'that is shared' } } })).toBe(0)
  })

  test('takes more appends in one commit than SQLite takes parameters', async () => {
    const { journal } = await scratchStore()
    await journal.commit(Array.from({ length: 12_000 }, (_, n) => start(`run${n}`)))
    expect(await journal.unattended()).toHaveLength(12_000)
  })

  test('knows which runs need attention after a restart', async () => {
    const { journal } = await scratchStore()
    await journal.commit([
      start('running'),
      start('asleep', { status: 'waiting', wakeAt: NOW }),
      start('waiting', { status: 'waiting' }),
      start('over', { status: 'failed' }),
      start('writing', { status: 'cancelled', wakeAt: NOW }),
    ])
    const unattended = await journal.unattended()
    expect(ids(unattended).sort()).toEqual(['asleep', 'running', 'writing'])
    expect(unattended).toContainEqual(summary('asleep', { status: 'waiting', wakeAt: NOW }))
  })
})

test('an id with a NUL, or a number of any size, finds nothing', async () => {
  const { journal, catalog, trees, cases, evals, archive } = await scratchStore()
  await journal.commit([start('a')])
  const { id } = await trees.create('yaml', {}, 'owner')
  for (const find of [catalog.run, catalog.claim, catalog.escalation])
    expect(await find.call(catalog, 'a\0')).toBeUndefined()
  expect([await trees.remove(`${id}\0`), await evals.summary('\0'), await archive.delete(['\0'])]).toEqual([
    false,
    undefined,
    [],
  ])
  for (const huge of [2 ** 31, Number.MAX_SAFE_INTEGER]) {
    expect([await journal.read('a', huge), await trees.get(id, huge), await cases.remove(id, huge)]).toEqual([
      [],
      undefined,
      false,
    ])
    expect([await cases.list(id, { after: huge }), await evals.latestResults('a', { after: huge })]).toEqual([[], []])
    await expect(trees.save(id, huge, 'yaml', {}, 'owner')).rejects.toMatchObject({ code: 'conflict' })
  }
})

describe('the catalog', () => {
  test('orders ids by their bytes', async () => {
    const { journal, catalog } = await scratchStore()
    await journal.commit(['a', 'B', '_', 'a-z', 'ab'].map((id) => start(id)))
    expect(ids(await catalog.runs({ limit: 9 }))).toEqual(['ab', 'a-z', 'a', '_', 'B'])
  })

  test.each([AWKWARD, ''])('keeps the output %j, whatever follows the end', async (output) => {
    const { journal, catalog } = await scratchStore()
    const ended = summary('a', { status: 'succeeded' })
    const later = (seq) => ({ runId: 'a', events: [event(seq)], summary: ended })
    await journal.commit([start('a'), { ...later(3), output }, later(4)])
    await journal.commit([later(5)])
    expect(await catalog.run('a')).toEqual({ ...ended, output })
  })

  test('pages through runs, newest first, even as they leave the filter', async () => {
    const { journal, catalog } = await scratchStore()
    await journal.commit([start('z', { startedAt: NOW - 1 }), start('a'), start('b', { treeId: 't' }), start('c')])
    expect(ids(await catalog.runs({ status: 'running', limit: 2 }))).toEqual(['c', 'b'])

    await journal.commit([{ runId: 'b', events: [event(3)], summary: summary('b', { status: 'failed' }) }])
    expect(ids(await catalog.runs({ status: 'running', after: { time: NOW, id: 'b' }, limit: 2 }))).toEqual(['a', 'z'])
    expect(ids(await catalog.runs({ treeId: 't', limit: 9 }))).toEqual(['b'])
  })

  test('lists open escalations, and records how the others ended', async () => {
    const { journal, catalog } = await scratchStore()
    await journal.commit([start('a'), start('b'), { runId: 'b', events: [ask('b', 3)] }])
    const decided = event(6, { type: 'escalation.decided', escalation: 'a-3', by: 'owner', decision: 'abort' })
    const withdrawn = event(7, { type: 'escalation.withdrawn', escalation: 'a-4', reason: 'stopped' })
    await journal.commit([{ runId: 'a', events: [ask('a', 3), ask('a', 4), ask('a', 5), decided, withdrawn] }])

    expect(ids(await catalog.openEscalations({ limit: 9 }))).toEqual(['b-3', 'a-5'])
    expect(ids(await catalog.openEscalations({ after: { time: NOW + 3, id: 'b-3' }, limit: 9 }))).toEqual(['a-5'])
    expect(await catalog.openEscalations({ runId: 'b', limit: 9 })).toEqual([
      { ...ask('b', 3).escalation, openedAt: NOW + 3, run: { treeName: 'tree', request: AWKWARD, rehearsal: false } },
    ])
    expect(await catalog.countOpenEscalations()).toBe(2)
    expect((await catalog.escalation('a-3')).closing).toEqual({ at: NOW + 6, by: 'owner', decision: 'abort' })
    expect((await catalog.escalation('a-4')).closing).toEqual({ at: NOW + 7, withdrawn: 'stopped' })
  })
})
