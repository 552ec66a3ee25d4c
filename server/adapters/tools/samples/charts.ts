import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { CHART_TYPES, MAX_CHART_ROWS, MAX_SERIES, readChart } from '@/server/core/chart'
import type { Json } from '@/server/core/json'
import { refuse } from '@/server/core/treeline-error'
import { sampleTool } from './sample-tool'

type Query = (sql: string) => Promise<{ columns: string[]; rows: Json[][] }>

const MAX_CHARTS = 5
/** Markdown has many ways to write a block. Only the plain one passes, so that none is drawn unchecked. */
const ANY_OPENING = /(?:```|~~~)[ \t]*chart/g
const PLAIN_BLOCK = /^```chart *$(.*?)^```/gms

const SHAPE =
  'Every column after the first must be numbers: give one row for each label and one column for each group, as with ' +
  "SUM(CASE WHEN region = 'East' THEN ... END) AS East."

export const CHART_TOOLS = [
  sampleTool({
    name: 'draw_chart',
    description:
      'Runs a query and returns a chart of its rows, as a fenced block. Put that block in your reply unchanged, ' +
      'and the reader sees the chart.',
    readOnly: true,
    input: {
      type: z.enum(CHART_TYPES).describe('line for change over time, bar to compare things.'),
      title: z.string().min(1).max(200).describe('What is shown, with its unit.'),
      sql: z
        .string()
        .describe(
          `One SELECT of up to ${MAX_CHART_ROWS} rows, in order. Its first column holds the labels. Each of up to ` +
            `${MAX_SERIES} more is a series of numbers, all in one unit, and its name is shown in the legend.`,
        ),
    },
    async run({ type, title, sql }, query: Query) {
      const { columns, rows } = await query(sql)
      const json = JSON.stringify({ type, title, columns, rows, source: sql.trim() })
      const chart = readChart(json)
      return 'problem' in chart
        ? refuse(`These rows make no chart (${chart.problem}). ${SHAPE}`)
        : `\`\`\`chart\n${json}\n\`\`\``
    },
  }),

  sampleTool({
    name: 'check_charts',
    description: 'Returns an error unless a text has a chart, and each of its charts shows just what its query gives.',
    readOnly: true,
    input: { text: z.string().max(100_000).describe('Markdown.') },
    async run({ text }, query: Query) {
      const charts = text.match(ANY_OPENING)?.length ?? 0
      if (charts === 0) refuse('There is no chart. Include the block from draw_chart.')
      if (charts > MAX_CHARTS) refuse(`Give at most ${MAX_CHARTS} charts.`)
      const blocks = [...text.matchAll(PLAIN_BLOCK)]
      if (blocks.length < charts) refuse('Put each chart on lines of its own, not indented, between ```chart and ```.')
      for (const [, block = ''] of blocks) {
        const chart = readChart(block)
        const fix = 'Copy the whole block from draw_chart unchanged, with its "source".'
        if ('problem' in chart) refuse(`A chart cannot be drawn (${chart.problem}). ${fix}`)
        const table = chart.source ? await query(chart.source) : undefined
        if (!isDeepStrictEqual(table, { columns: chart.columns, rows: chart.rows })) {
          const missed = table?.rows.find((row, index) => !isDeepStrictEqual(row, chart.rows[index]))
          const detail = missed ? `, such as the row ${JSON.stringify(missed)}` : ''
          refuse(`The chart "${chart.title}" does not show what its query gives${detail}. ${fix}`)
        }
      }
      return 'Each chart shows what its query gives.'
    },
  }),
]
