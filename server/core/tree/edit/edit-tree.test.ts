import { describe, expect, test } from 'vitest'
import { readTree } from '../read-tree'
import { editTree } from './edit-tree'
import { freeName } from './outline-index'
import { readTypedSetting, whyNot } from './why-not'

/** `diff` is a file whose lines start with a space, or with `-` or `+` if only before or after the edit. */
function expectEdit(edit, diff) {
  const side = (sign) =>
    diff
      .split('\n')
      .slice(1)
      .filter((line) => line[0] !== sign)
      .map((line) => `${line.slice(1)}\n`)
      .join('')
  const [before, after] = [side('+'), side('-')]
  expect(editTree(before, edit)).toBe(after)
  const asOnWindows = (yaml) => `\uFEFF${yaml.replaceAll('\n', '\r\n')}`
  expect(editTree(asOnWindows(before), edit)).toBe(asOnWindows(after))
}

describe('settings', () => {
  test("a change keeps the key's spelling, the quotes and the comment", () => {
    expectEdit(
      { type: 'set', node: 's', key: 'strategy', value: 'one-for-all' },
      `
 x-owner:   ops
 supervisors:
   s:
-    Restart_Strategy:  'one-for-one'   # agreed in May
+    Restart_Strategy:  'one-for-all'   # agreed in May
     children: [ a,b ]`,
    )
  })

  test('the same value in another spelling changes nothing', () => {
    const yaml = 'agents:\n  a: { timeout: 300s }'
    expect(editTree(yaml, { type: 'set', node: 'a', key: 'timeout', value: 300_000 })).toBe(yaml)
  })

  test("a new key goes in its usual place, in the file's indentation", () => {
    expectEdit(
      { type: 'set', node: 's', key: 'instructions', value: 'First: plan.\n# Then act.\n' },
      `
 supervisors:
     s:
         description: Leads.
+        instructions: |
+            First: plan.
+            # Then act.
         # in start order
         children: [a]`,
    )
  })

  test('a child that was only named gets a definition, and loses it with its last setting', () => {
    const yaml = 'supervisors:\n  s:\n    children: [a]\n'
    const edited = editTree(yaml, { type: 'set', node: 'a', key: 'limits.time', value: 5_400_000 })
    expect(edited).toBe(`${yaml}agents:\n  a:\n    limits:\n      time: 1h 30m\n`)
    expect(editTree(edited, { type: 'unset', node: 'a', key: 'limits.time' })).toBe(yaml)
  })

  test('the items of a list that stay keep their text', () => {
    const value = [
      { use: 'shop/get_order', approvalRequired: false },
      { use: 'shop/refund', approvalRequired: true },
    ]
    expectEdit(
      { type: 'set', node: 'a', key: 'tools', value },
      `
 agents:
   a:
     tools:
     - "shop/get_order" # read only
-    - shop/refund
+    - use: shop/refund
+      approval: required`,
    )
  })

  test('a file with problems can be edited, and keeps them for its writer to mend', () => {
    expectEdit(
      { type: 'set', key: 'name', value: 'no' },
      `
+name: "no"
 agents:
   a: { retires: many }`,
    )
  })
})

describe('nodes', () => {
  test('a tree can be built from an empty file', () => {
    const edits = [
      { type: 'add', kind: 'supervisor', name: 'root' },
      { type: 'add', kind: 'agent', name: '検索', parent: 'root' },
      { type: 'add', kind: 'supervisor', name: 'team', parent: 'root', index: 0 },
      { type: 'add', kind: 'agent', name: '007', parent: 'team' },
    ]
    expect(edits.reduce(editTree, '')).toBe(
      'supervisors:\n  root:\n    children:\n      - team\n      - 検索\n  team:\n    children:\n      - "007"\n',
    )
  })

  test('a moved child takes its comments along', () => {
    expectEdit(
      { type: 'move', nodes: ['a'], parent: 'team', index: 0 },
      `
 supervisors:
   root:
     children:
-      # the slow one
-      - a # for now
       - team
   team:
     children:
+      # the slow one
+      - a # for now
       - b`,
    )
  })

  test('a new name reaches every mention, and no prose', () => {
    expectEdit(
      { type: 'rename', node: 'draft', name: 'first [rough]' },
      `
 supervisors:
   s:
     instructions: Start with draft. # draft
     mode: pipeline
-    children: [draft, polish]
+    children: ["first [rough]", polish]
 agents:
-  draft: # cheap
+  first [rough]: # cheap
     retries: 1
   polish:
-    uses: draft
+    uses: first [rough]`,
    )
  })

  test('a removed supervisor takes all beneath it', () => {
    expectEdit(
      { type: 'remove', nodes: ['team'] },
      `
 supervisors:
   root:
-    children: [team, b]
+    children: [b]
-  team:
-    children: [a]
 agents:
-  a:
-    retries: 1 # flaky
-
   # stays
   b:
     retries: 2`,
    )
  })

  test('a removed node takes the comments directly above it, and no others', () => {
    expectEdit(
      { type: 'remove', nodes: ['a', 'team'] },
      `
 # About the file
 supervisors:
   root:
     children:
-      # the slow one
-      - a
-      - team
       # the quick one
       - b
-
-  # will grow
-  team:
-    children: [c]
 agents:
   # The workers
 
-  # Flaky,
-  # so it retries
-  a:
-    retries: 1
-
   # stays
   b: {}`,
    )
    expectEdit({ type: 'remove', nodes: ['a'] }, '\n name: x\n-agents:\n-  # the only one\n-  a: {}')
  })

  test('a removed checker takes the checks that name it', () => {
    expectEdit(
      { type: 'remove', nodes: ['auditor'] },
      `
 agents:
   a:
     checks:
-      - agent: auditor
       - contains: total
-  auditor:`,
    )
  })

  test('an agent that becomes a supervisor keeps its settings and comments', () => {
    expectEdit(
      { type: 'change-kind', node: 'a', kind: 'supervisor' },
      `
 supervisors:
   root:
     children: [a, b]
+  # will grow
+  a:
+    retries: 1 # flaky
 agents:
-  # will grow
-  a:
-    retries: 1 # flaky
   b:
     retries: 2`,
    )
  })
})

describe('an edit to what is shared changes only that node', () => {
  test('an alias becomes a merge', () => {
    expectEdit(
      { type: 'set', node: 'b', key: 'retries', value: 5 },
      `
 agents:
   a: &base
     retries: 1
     maxTurns: 2
-  b: *base
+  b:
+    <<: *base
+    retries: 5
   c: *base`,
    )
  })

  test('the anchor passes to its first alias', () => {
    expectEdit(
      { type: 'set', node: 'a', key: 'retries', value: 5 },
      `
 agents:
-  a: &base
-    retries: 1
-  b: *base
+  a:
+    retries: 5
+  b: &base
+    retries: 1
   c: *base`,
    )
  })

  test('so it does when its node is removed', () => {
    expectEdit(
      { type: 'remove', nodes: ['a'] },
      `
 agents:
-  a: &base
-    retries: 1
-  b: *base
+  b: &base
+    retries: 1`,
    )
  })

  test('a merge is written out to unset one of its keys', () => {
    expectEdit(
      { type: 'unset', node: 'a', key: 'retries' },
      `
 x-base: &base { retries: 1, maxTurns: 2 }
 agents:
   a:
-    <<: *base
+    maxTurns: 2
     timeout: 9s
   b: *base`,
    )
  })
})

describe('what cannot work is refused, with the reason', () => {
  const yaml = `supervisors:
  root: { children: [team, a] }
  team: { children: [b] }
agents:
  a: { checks: [agent: auditor] }
  auditor:`

  test.each([
    [{ type: 'add', kind: 'agent', name: ' a ' }, 'already a node named "a"'],
    [{ type: 'add', kind: 'agent', name: '' }, 'needs a name'],
    [{ type: 'add', kind: 'agent', name: 'c', parent: 'a' }, 'only a supervisor has children'],
    [{ type: 'rename', node: 'a', name: 'b, c' }, 'reads like a list'],
    [{ type: 'rename', node: 'a', name: 'x-a' }, 'kept for notes'],
    [{ type: 'rename', node: 'a', name: 'one\ntwo' }, 'must be one line'],
    [{ type: 'move', nodes: ['root'], parent: 'team' }, 'would make a cycle'],
    [{ type: 'move', nodes: ['team'], parent: 'team' }, 'its own child'],
    [{ type: 'move', nodes: ['auditor'], parent: 'team' }, 'is a checker'],
    [{ type: 'remove', nodes: ['gone'] }, 'no node named "gone"'],
    [{ type: 'change-kind', node: 'team', kind: 'agent' }, 'An agent has no children'],
    [{ type: 'set', node: 'a', key: 'mode', value: 'plan' }, 'not a key of an agent'],
    [{ type: 'set', node: 'a', key: 'maxTurns', value: 0 }, 'whole number from 1 up'],
  ])('%j', (edit, reason) => {
    expect(whyNot(readTree(yaml).outline, edit)).toContain(reason)
    expect(() => editTree(yaml, edit)).toThrow(reason)
  })

  test('an eleventh level of supervisors', () => {
    const add = (level) => ({
      type: 'add',
      kind: 'supervisor',
      name: `s${level}`,
      parent: level ? `s${level - 1}` : undefined,
    })
    const deep = Array.from({ length: 10 }, (_, level) => add(level)).reduce(editTree, '')
    expect(() => editTree(deep, add(10))).toThrow('11 levels of supervisors')
  })

  test('any edit to text that is not YAML', () => {
    expect(() => editTree('agents:\n\ta:', { type: 'remove', nodes: ['a'] })).toThrow('Mend line 2 of the YAML first')
  })
})

test('a free name counts up from the one that is taken', () => {
  const { outline } = readTree('agents: [writer, writer-2]')
  expect(['reader', 'writer', 'writer-2'].map((name) => freeName(outline, name))).toEqual([
    'reader',
    'writer-3',
    'writer-3',
  ])
})

test('what is typed into a field is read as the file would be', () => {
  expect(readTypedSetting('limits.cost', '$0.50')).toEqual({ value: 0.5 })
  expect(readTypedSetting('timeout', '1m 30s')).toEqual({ value: 90_000 })
  expect(readTypedSetting('retries', 'many')).toEqual({
    problem: 'Retries must be a whole number from 0 up, not "many".',
  })
})

test('a change to one word of a schema keeps the rest of it as written', () => {
  const text =
    'agents:\n  a:\n    checks:\n      - schema:\n          type: object # kind\n          required: [id] # needed\n'
  const value = [{ kind: 'schema', schema: { type: 'array', required: ['id'] } }]
  expect(editTree(text, { type: 'set', node: 'a', key: 'checks', value })).toBe(text.replace('object', 'array'))
})
