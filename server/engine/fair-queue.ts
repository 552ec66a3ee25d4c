/** Serves its lanes in turn, and each lane in order. */
export class FairQueue {
  private readonly lanes = new Map<string, Set<string>>()

  /** An item that is in the queue already keeps its place. */
  add(lane: string, item: string): void {
    if (!this.lanes.get(lane)?.add(item)) this.lanes.set(lane, new Set([item]))
  }

  delete(lane: string, item: string): void {
    const items = this.lanes.get(lane)
    if (items?.delete(item) && items.size === 0) this.lanes.delete(lane)
  }

  take(): string | undefined {
    for (const [lane, items] of this.lanes) {
      for (const item of items) {
        items.delete(item)
        this.lanes.delete(lane)
        if (items.size > 0) this.lanes.set(lane, items)
        return item
      }
    }
    return undefined
  }
}
