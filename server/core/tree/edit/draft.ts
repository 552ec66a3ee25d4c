import { ALL_KEYS, identifyKey } from '../keys'
import { looksLikeList, normalName } from '../spelling'
import type { TreeNode } from '../tree'
import { type Entry, entriesOf, isEmpty, type Member, type MemberSource, nameIn, scalar, type Value } from '../value'
import { addEntries, changeEachItem, changeEntries, changeItems, EMPTY_MAPPING, withValue } from './change-value'

type Kind = TreeNode['kind']
type ChangeDefinition = (definition: Entry, name: string) => Entry | undefined

/** A member's heading is the comments directly above it. */
export type Discarded = 'its-lines' | 'with-heading'

const TIDY_ORDER = [...new Set(ALL_KEYS.flatMap((key) => [key.replace(/\..*/, ''), key])), 'supervisors', 'agents']

/** A tree file while an edit is made to it. */
export class Draft {
  /** What the edit deletes on purpose. The comments on those lines go with it; all others stay. */
  readonly discarded = new Map<MemberSource, Discarded>()

  constructor(public document: Value) {}

  discard(member: Member, what: Discarded = 'its-lines'): undefined {
    if (member.source) this.discarded.set(member.source, what)
  }

  /** Changes, renames or, for undefined, removes each definition. */
  changeDefinitions(change: ChangeDefinition): void {
    for (const section of ['supervisors', 'agents']) {
      this.document = changeKey(
        this.document,
        section,
        (value) => value && unlessEmptied(value, changeSection(value, change)),
      )
    }
  }

  /** Changes the settings of each node that has a definition. */
  changeBodies(change: (body: Value, name: string) => Value): void {
    this.changeDefinitions((definition, name) => withValue(definition, change(definition.value, name)))
  }

  /** Changes the settings of one node, which gets a definition only if it needs one. */
  changeBody({ name, kind }: Pick<TreeNode, 'name' | 'kind'>, change: (body: Value) => Value): void {
    let isDefined = false
    this.changeBodies((body, definedName) => {
      if (definedName !== name || isDefined) return body
      isDefined = true
      return change(body)
    })
    const body = isDefined ? EMPTY_MAPPING : change(EMPTY_MAPPING)
    if (!isBare(body)) this.define(kind, { key: scalar(name), value: body })
  }

  define(kind: Kind, ...definitions: Entry[]): void {
    if (definitions.length === 0) return
    this.document = changeKey(this.document, `${kind}s`, (section = EMPTY_MAPPING) =>
      section.kind === 'mapping' || isEmpty(section)
        ? addEntries(section, definitions)
        : changeItems(section, (items) => [...items, ...definitions.map((each) => ({ value: asItem(each) }))]),
    )
  }

  /** Removes the definitions of those of some agents that say nothing: being listed as a child is enough. */
  dropIfBare(...agents: string[]): void {
    const names = new Set(agents.filter((name) => !looksLikeList(name)))
    if (names.size === 0) return
    this.changeDefinitions((definition, name) => (names.has(name) && isBare(definition.value) ? undefined : definition))
  }
}

/**
 * Changes the value of `key`, however the file spells it; undefined stands for no such key. A key with a dot is
 * looked for in the mapping of `limits`. A new key goes where a tidy file has it.
 */
export function changeKey(
  mapping: Value,
  key: string,
  change: (value: Value | undefined, entry?: Entry) => Value | undefined,
): Value {
  const [spelling = key, group] = key.split('.').reverse()
  const identify = (written: string) => identifyKey(written, group && `${group}.`)
  if (entriesOf(mapping, identify).some((entry) => identify(entry.key.text) === key)) {
    return changeEntries(mapping, identify, (entry) => {
      const value = identify(entry.key.text) === key ? change(entry.value, entry) : entry.value
      return value && withValue(entry, value)
    })
  }
  const value = change(undefined)
  const comesLater = (written: string) => TIDY_ORDER.indexOf(identify(written)) > TIDY_ORDER.indexOf(key)
  return value ? addEntries(mapping, [{ key: scalar(spelling), value }], comesLater) : mapping
}

/** `after`, or undefined if the change has left nothing in it. */
export function unlessEmptied(before: Value, after: Value): Value | undefined {
  return after !== before && isBare(after) ? undefined : after
}

export function isBare(value: Value): boolean {
  return value.kind === 'scalar' ? isEmpty(value) : value.members.length === 0
}

function changeSection(section: Value, change: ChangeDefinition): Value {
  if (section.kind === 'mapping')
    return changeEntries(section, normalName, (entry) => change(entry, normalName(entry.key.text)))
  return changeEachItem(section, (item) => {
    const name = nameIn(item.value)
    if (item.value.kind !== 'scalar' || name === undefined) {
      const definitions = unlessEmptied(item.value, changeSection(item.value, change))
      return definitions && withValue(item, definitions)
    }
    const definition = { key: item.value, value: EMPTY_MAPPING }
    const changed = change(definition, name)
    return changed === definition ? item : changed && withValue(item, asItem(changed))
  })
}

/** A definition in a section that is a list: the name alone, or the name with its settings. */
function asItem(definition: Entry): Value {
  const key = scalar(definition.key.text)
  return isBare(definition.value)
    ? key
    : { kind: 'mapping', members: [definition.source ? definition : { key, value: definition.value }] }
}
