import { type Collection, type Entry, entriesOf, itemsOf, type Member, scalar, toJson, type Value } from '../value'

// Each function here returns the very value that it was given if nothing changes, and never changes what an alias
// or a merge shares with other places: it works on a copy of that.

export const EMPTY_MAPPING: Collection = { kind: 'mapping', members: [] }

/** The same data with no place in the file. Aliases inside it stay aliases. */
export function copyOf(value: Value): Value {
  if (value.kind === 'scalar') return { kind: 'scalar', value: value.value, text: value.text }
  return { kind: value.kind, members: value.members.map(copyOfMember) }
}

export function copyOfMember({ key, value, merges }: Member): Member {
  const copy = value.aliasOf ? { ...value, source: undefined } : copyOf(value)
  return key ? { key: scalar(key.text), merges, value: copy } : { value: copy }
}

function withMembers(collection: Collection, members: readonly Member[]): Collection {
  // `{}` and `[]` are the only ways to write an empty one, so they ask for flow style only where it reads well.
  const isPlaceholder =
    collection.members.length === 0 && members.some(({ key, value }) => key || value.kind !== 'scalar')
  return isPlaceholder ? { kind: collection.kind, members } : { ...collection, members }
}

export function withValue<M extends Member>(member: M, value: Value): M {
  return value === member.value ? member : { ...member, value }
}

/** Changes the items of a list, or of the single value that stands for one. */
export function changeItems(list: Value, change: (items: readonly Member[]) => readonly Member[]): Value {
  const editable = list.aliasOf || list.kind !== 'list' ? copyOf(list) : list
  const before = itemsOf(editable)
  const after = change(before)
  if (after.length === before.length && after.every((item, index) => item === before[index])) return list
  if (editable.kind === 'list') return withMembers(editable, after)
  const [only] = after
  return only && after.length === 1 && before.length === 1 ? only.value : { kind: 'list', members: after }
}

export function changeEachItem(list: Value, change: (item: Member) => Member | undefined): Value {
  return changeItems(list, (items) => items.flatMap((item) => change(item) ?? []))
}

/** Changes, renames or, for undefined, removes each entry of a mapping, those that `<<` brings in too. */
export function changeEntries(
  mapping: Value,
  identify: (key: string) => string,
  change: (entry: Entry) => Member | undefined,
): Value {
  if (mapping.kind !== 'mapping') return mapping
  const editable = editableMapping(mapping)
  const replacements = new Map<Member, Member[]>()
  const overrides: Member[] = []
  const gone = new Set<string>()
  for (const entry of entriesOf(editable, identify)) {
    const before = entry.merged ? { ...copyOfMember(entry), key: scalar(entry.key.text) } : entry
    const after = change(before)
    if (after === before) continue
    if (after?.key !== before.key) gone.add(identify(entry.key.text))
    if (!entry.merged) replacements.set(entry, after ? [after] : [])
    else if (after) overrides.push(after)
  }
  if (replacements.size + overrides.length + gone.size === 0) return mapping
  const members = [...editable.members.flatMap((member) => replacements.get(member) ?? member), ...overrides]

  // A merged key can be overridden but not taken away: for that, the merge is written out without it.
  const merged = entriesOf({ kind: 'mapping', members }, identify).filter((entry) => entry.merged)
  const staying = merged.filter(({ key }) => !gone.has(identify(key.text)))
  const keepsMerge = staying.length === merged.length && (staying.length > 0 || !mapping.aliasOf)
  return withMembers(
    editable,
    keepsMerge ? members : [...staying.map(copyOfMember), ...members.filter(({ merges }) => !merges)],
  )
}

/** Adds `entries` before the first entry that `comesLater`, or else last. */
export function addEntries(
  mapping: Value,
  entries: readonly Member[],
  comesLater: (key: string) => boolean = () => false,
): Value {
  const editable = mapping.kind === 'mapping' ? editableMapping(mapping) : EMPTY_MAPPING
  const index = editable.members.findIndex(({ key }) => key && comesLater(key.text))
  return withMembers(editable, editable.members.toSpliced(index < 0 ? Infinity : index, 0, ...entries))
}

/** `wanted`, made of as much of `written` as says the same, so that that keeps its text and comments. */
export function changeInto(written: Value, wanted: Value): Value {
  if (JSON.stringify(toJson(written)) === JSON.stringify(toJson(wanted))) return written
  if (written.kind !== 'mapping' || wanted.kind !== 'mapping') return wanted
  const unwritten = new Map(entriesOf(wanted).map((entry) => [entry.key.text, entry]))
  const changed = changeEntries(written, String, (entry) => {
    const next = unwritten.get(entry.key.text)
    unwritten.delete(entry.key.text)
    return next && withValue(entry, changeInto(entry.value, next.value))
  })
  return unwritten.size > 0 ? addEntries(changed, [...unwritten.values()]) : changed
}

/** For an alias, a mapping that merges it: `*base` becomes `<<: *base`, with room for keys of its own. */
function editableMapping(mapping: Collection): Collection {
  if (!mapping.aliasOf) return mapping
  return { kind: 'mapping', members: [{ key: scalar('<<'), merges: true, value: { ...mapping, source: undefined } }] }
}
