import { z } from 'zod'
import { refuse } from '@/server/core/treeline-error'
import type { SampleFiles } from './sample-files'
import { readFile, readRows, sampleTool, writeRows } from './sample-tool'

const ORDERS = 'orders.json'

export type Order = {
  orderId: string
  paidCents: number
  refunds: { refundId: string; cents: number; reason: string }[]
}

const orderId = z.string().describe('The order number.')

function findOrder(files: SampleFiles, id: string) {
  const orders = readRows<Order>(files, ORDERS)
  const order =
    orders.find((each) => each.orderId === id.trim().replace(/^#/, '')) ?? refuse(`There is no order ${id}.`)
  const refundableCents = order.refunds.reduce((left, { cents }) => left - cents, order.paidCents)
  return { orders, order, refundableCents }
}

export const SHOP_TOOLS = [
  sampleTool({
    name: 'get_order',
    description:
      'Looks up an order: its items, shipping fee, promised and actual day of delivery, and earlier refunds. ' +
      'Amounts are in US cents.',
    readOnly: true,
    input: { orderId },
    run({ orderId }, files) {
      const { order, refundableCents } = findOrder(files, orderId)
      return { ...order, refundableCents }
    },
  }),

  sampleTool({
    name: 'read_policy',
    description: "Reads the shop's rules for refunds, its shipping terms, or the facts about its products.",
    readOnly: true,
    input: { topic: z.enum(['refunds', 'shipping', 'products']) },
    run: ({ topic }, files) => readFile(files, `help/${topic}.md`),
  }),

  sampleTool({
    name: 'refund',
    description: "Pays money back to the customer's card. It cannot be undone.",
    readOnly: false,
    input: {
      orderId,
      cents: z.int().min(1).max(1_000_000).describe('The amount, in US cents.'),
      reason: z.string().min(1).max(500).describe('One sentence: what went wrong, and which rule allows the refund.'),
    },
    run({ orderId, cents, reason }, files) {
      const { orders, order, refundableCents } = findOrder(files, orderId)
      if (cents > refundableCents) refuse(`Nothing was refunded: only ${refundableCents} cents of this order are left.`)
      const refund = { refundId: `R-${order.orderId}-${order.refunds.length + 1}`, cents, reason }
      order.refunds.push(refund)
      writeRows(files, ORDERS, orders)
      return { status: 'refunded', orderId: order.orderId, ...refund, arrives: 'on the card in 3 to 5 working days' }
    },
  }),
]
