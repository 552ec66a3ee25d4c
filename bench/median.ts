export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
}

/** Figure by figure. */
export function mediansOf<Figures extends Record<keyof Figures, number>>(samples: Figures[]): Figures {
  const figures = Object.keys(samples[0] ?? {}) as (keyof Figures)[]
  return Object.fromEntries(figures.map((name) => [name, median(samples.map((sample) => sample[name]))])) as Figures
}
