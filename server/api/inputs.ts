import { z } from 'zod'
import type { Page } from '@/server/engine/catalog'
import type { NumberedPage } from '@/server/engine/evals/eval-store'

export const id = z.string().min(1).max(200)

/** A number that may come from a query string, where it is text. */
export const queryNumber = z.coerce.number<number>()

export const revision = z.int32().min(1)

const CURSOR = /^(\d{1,15})\.([\w-]{1,200})$/

const cursor = z.string().regex(CURSOR, 'must be the nextCursor of an earlier page').nullish()
const limit = queryNumber.int().min(1).max(1000)

export function page(size: number) {
  return { cursor, limit: limit.default(size) }
}

/** For a list that comes whole unless a `limit` is given. */
export const optionalPage = { cursor, limit: limit.optional() }

type PageInput = { cursor?: string | null; limit?: number }

export function placeOf(cursor: PageInput['cursor']): Page['after'] {
  const [, time, id] = CURSOR.exec(cursor ?? '') ?? []
  return id ? { time: Number(time), id } : undefined
}

/** What to fetch: one row more than the page holds, to learn whether another page follows. */
export function rangeOf({ cursor, limit }: PageInput): Partial<Page> {
  return { after: placeOf(cursor), limit: limit && limit + 1 }
}

/** The first `limit` of `rows`, and the cursor to the rest if there is any. */
export function firstPage<Row>(rows: Row[], limit: number | undefined, place: (row: Row) => [number, string]) {
  const last = limit !== undefined && rows.length > limit ? rows[limit - 1] : undefined
  return { rows: rows.slice(0, limit), nextCursor: last ? place(last).join('.') : null }
}

/** A page of a list that is at hand, the latest first. */
export function pageOf<Row>(all: Row[], { cursor, limit }: PageInput, place: (row: Row) => [number, string]) {
  const order = ([time, id]: [number, string], [otherTime, otherId]: [number, string]) =>
    otherTime - time || Number(otherId > id) - Number(otherId < id)
  const after = placeOf(cursor)
  const rows = all.filter((row) => !after || order(place(row), [after.time, after.id]) > 0)
  return firstPage(
    rows.sort((a, b) => order(place(a), place(b))),
    limit,
    place,
  )
}

/** A page of a list that is in ascending order of a number. */
export async function pagedByNumber<Row>(
  input: PageInput,
  fetchRows: (page: NumberedPage) => Promise<Row[]>,
  numberOf: (row: Row) => number,
) {
  const { after, limit } = rangeOf(input)
  const rows = await fetchRows({ after: after?.time, limit })
  return firstPage(rows, input.limit, (row) => [numberOf(row), 'n'])
}

/** A page of a list that always has a `limit`. Rows are in order of `timeOf`. */
export async function paged<Row extends { id: string }>(
  { cursor, limit }: { cursor?: string | null; limit: number },
  fetchRows: (page: Page) => Promise<Row[]>,
  timeOf: (row: Row) => number,
): Promise<{ rows: Row[]; nextCursor: string | null }> {
  const rows = await fetchRows({ after: placeOf(cursor), limit: limit + 1 })
  return firstPage(rows, limit, (row) => [timeOf(row), row.id])
}

/** A longer `wait` is cut to this. */
export const LONGEST_WAIT_SECONDS = 3600
