export interface Ranked<Item> {
  item: Item
  rank: number
}

/** A set that is kept in order: the lowest rank first, and the lowest id among equals. */
export class Ranking<Item extends { id: number }> {
  private readonly entries = new Map<Item, Ranked<Item>>()
  private readonly sorted: Ranked<Item>[] = []

  get first(): Ranked<Item> | undefined {
    return this.sorted[0]
  }

  has(item: Item): boolean {
    return this.entries.has(item)
  }

  /** With no rank, the item is left out. */
  set(item: Item, rank: number | undefined): void {
    if (this.entries.get(item)?.rank === rank) return
    this.delete(item)
    if (rank === undefined) return
    const entry = { item, rank }
    this.entries.set(item, entry)
    this.sorted.splice(this.indexAfter(entry), 0, entry)
  }

  /** Returns whether it was there. */
  delete(item: Item): boolean {
    const entry = this.entries.get(item)
    if (entry) this.sorted.splice(this.indexAfter(entry) - 1, 1)
    return this.entries.delete(item)
  }

  /** It may be changed on the way: each step goes to whatever then follows the last. */
  *[Symbol.iterator](): Generator<Ranked<Item>> {
    for (let entry = this.first; entry; entry = this.sorted[this.indexAfter(entry)]) yield entry
  }

  private indexAfter({ item, rank }: Ranked<Item>): number {
    let [low, high] = [0, this.sorted.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      const other = this.sorted[middle]
      if (other && (other.rank - rank || other.item.id - item.id) > 0) high = middle
      else low = middle + 1
    }
    return low
  }
}
