import type { Dice } from './dice'

const TROUBLES = {
  /** A model's turn is wrong in some way. */
  misbehaviour: 0.25,
  /** A provider fails one call. */
  faults: 0.15,
  /** A provider goes away for minutes. */
  outages: 0.01,
  /** A tool fails, dies or falls silent. */
  toolFaults: 0.2,
  /** The process dies at a commit, just before or just after it is on disk. */
  deaths: 0.05,
  /** The process is told to stop, and takes commands for a while without starting anything. */
  shutdowns: 0.03,
  /** The disk refuses a commit. */
  diskFaults: 0.02,
  /** Someone presses Crash after a commit. */
  crashes: 0.05,
  cancels: 0.002,
  /** A person rejects, aborts, edits or sends nonsense. */
  contrariness: 0.3,
}

type Trouble = keyof typeof TROUBLES

/** How likely each kind of trouble is. A seed leaves some kinds out, so that the others get further. */
export class Weather {
  isHealed = false
  private readonly odds: Map<string, number>

  constructor(private readonly dice: Dice) {
    this.odds = new Map(Object.entries(TROUBLES).map(([name, odds]) => [name, odds * dice.pick([0, 0.3, 1, 2])]))
  }

  brings(trouble: Trouble): boolean {
    return !this.isHealed && this.dice.chance(this.odds.get(trouble) ?? 0)
  }
}
