import { expect, test } from 'vitest'
import { scratchApi } from '@/server/testing/scratch-api'
import { Readiness } from './readiness'

async function probe(url, path = '/readyz') {
  const response = await fetch(url + path)
  return `${response.status} ${await response.text()}`
}
const [READY, UNAVAILABLE] = ['200 {"status":"ready"}', '503 {"status":"unavailable"}']

async function served(check) {
  const readiness = new Readiness(check, () => {})
  const { url } = await scratchApi((response, request) => readiness.answer(request, response))
  return { readiness, url }
}

test('it is ready only between starting and stopping', async () => {
  const { readiness, url } = await served(async () => {})
  expect(await probe(url)).toBe('503 {"status":"starting"}')
  readiness.started()
  expect(await probe(url)).toBe(READY)
  readiness.stopping()
  expect(await probe(url)).toBe('503 {"status":"stopping"}')
})

test('a database that hangs is tried once, however many ask', async () => {
  let tries = 0
  const { readiness, url } = await served(() => new Promise(() => tries++))
  readiness.started()
  const answers = await Promise.all(Array.from({ length: 20 }, () => probe(url)))
  expect([new Set(answers), tries]).toEqual([new Set([UNAVAILABLE]), 1])
})
