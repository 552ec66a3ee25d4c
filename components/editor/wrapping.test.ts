import { expect, test } from 'vitest'
import { editInTurn } from '@/server/core/tree/edit/edit-tree'
import { topsOf } from '@/server/core/tree/edit/outline-index'
import { readTree } from '@/server/core/tree/read-tree'
import { addAbove } from './placing'
import { keepFlow } from './wrapping'

const PIPELINE = `
supervisors:
  root: { mode: pipeline, children: [plan, facts, draft, review, publish] }
agents:
  review: { uses: [plan, draft] }
  publish: { uses: [draft, review] }
`

function usesAfterWrapping(names) {
  const { outline } = readTree(PIPELINE)
  const wrapped = topsOf(outline, names)
  const after = readTree(editInTurn(PIPELINE, [...addAbove(outline, wrapped), ...keepFlow(outline, wrapped, 'team')]))
  expect(after.problems.filter(({ severity }) => severity === 'error')).toEqual([])
  return Object.fromEntries(after.outline.nodes.flatMap(({ name, own }) => (own.uses ? [[name, own.uses]] : [])))
}

test.for([
  [['draft'], { review: ['plan', 'team'], publish: ['team', 'review'] }],
  [['review'], { team: ['plan', 'draft'], publish: ['draft', 'team'] }],
  [['review', 'publish'], { team: ['plan', 'draft'], publish: ['review'] }],
  [['draft', 'review', 'publish'], { team: ['facts', 'plan'], review: ['draft'], publish: ['draft', 'review'] }],
])('wrapping %j leaves each step with the results that it had', ([names, uses]) => {
  expect(usesAfterWrapping(names)).toEqual(uses)
})

test.for([
  [['draft', 'review'], '"publish" uses "draft", whose result would stay inside'],
  [['facts', 'review'], '"review" uses "draft", which would not run before it'],
])('wrapping %j is refused, since a step would lose one', ([names, reason]) => {
  expect(() => usesAfterWrapping(names)).toThrow(reason)
})
