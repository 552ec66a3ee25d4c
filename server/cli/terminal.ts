/** Text from a file or a model must not be able to move the cursor or retitle the window. */
export function harmless(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]/gu, '\uFFFD')
}

/** Nor can it pass for the next line of a list. */
export function oneLine(text: string): string {
  return harmless(text.replace(/\s+/g, ' ').trim())
}

export function indent(text: string, margin = '  '): string {
  return text.replace(/^/gm, margin)
}

export function inColumns(headings: string[], rows: string[][]): string {
  const widths = headings.map((heading, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), heading.length),
  )
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')
  return [headings, ...rows].map((row) => line(row).trimEnd()).join('\n')
}

/** JSON that reads as what it holds: the controls that it would leave as they are, bidirectional too, are escaped. */
export function plainJson(value: unknown, indentation?: number): string {
  const escaped = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`
  return JSON.stringify(value, null, indentation).replace(/[\x7f-\x9f\p{Bidi_Control}]/gu, escaped)
}

/** To standard output: an answer or a file. A pipe gets it unchanged. */
export function printExactly(text: string): void {
  process.stdout.write(process.stdout.isTTY ? harmless(text) : text)
}

export function printAnswer(text: string): void {
  printExactly(text.endsWith('\n') ? text : `${text}\n`)
}

/** To standard output: what the command was asked for. */
export function print(text: string): void {
  printAnswer(harmless(text))
}

export function printJson(value: unknown): void {
  printAnswer(plainJson(value))
}

/** To standard error: progress, and what went wrong. */
export function note(text: string): void {
  process.stderr.write(`${harmless(text)}\n`)
}
