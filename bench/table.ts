/** In Markdown, laid out as the formatter would, so that it can go into the docs as it is. */
export function table(titles: string[], rows: string[][]): string {
  const widths = titles.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  )
  const line = (cells: string[]) =>
    `| ${widths.map((width, column) => (cells[column] ?? '').padEnd(width)).join(' | ')} |`
  return [titles, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n')
}
