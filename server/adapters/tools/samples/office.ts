import { z } from 'zod'
import { refuse } from '@/server/core/treeline-error'
import type { SampleFiles } from './sample-files'
import { readRows, sampleTool, writeRows } from './sample-tool'

const PURCHASE_ORDERS = 'purchase-orders.json'
const OUTBOX = 'outbox.json'

export type PurchaseOrder = {
  purchaseOrder: string
  orderedCents: number
  invoice: { invoiceNumber: string; totalCents: number; dueDate: string } | null
}

export type Message = { to: string; subject: string; body: string }

const purchaseOrder = z.string().describe('Its number, which begins with PO-.')

function findOrder(files: SampleFiles, number: string) {
  const orders = readRows<PurchaseOrder>(files, PURCHASE_ORDERS)
  const order = orders.find((each) => each.purchaseOrder === number) ?? refuse(`There is no purchase order ${number}.`)
  return { orders, order }
}

export const OFFICE_TOOLS = [
  sampleTool({
    name: 'get_purchase_order',
    description:
      'Looks up a purchase order: its supplier, the amount ordered in US cents, the email address of its owner, ' +
      'and its invoice if one has been recorded.',
    readOnly: true,
    input: { purchaseOrder },
    run: ({ purchaseOrder }, files) => findOrder(files, purchaseOrder).order,
  }),

  sampleTool({
    name: 'record_invoice',
    description: 'Records an invoice on its purchase order, to be paid on the due date. An order takes one invoice.',
    readOnly: false,
    autoApprove: { required: ['totalCents'], properties: { totalCents: { type: 'integer', maximum: 50_000 } } },
    input: {
      purchaseOrder,
      invoiceNumber: z.string().min(1).max(40).describe('As the supplier wrote it.'),
      totalCents: z.int().min(1).max(100_000_000).describe('The amount to pay, in US cents.'),
      dueDate: z
        .string()
        .regex(/^\d{4}-\d{2}-\d{2}$/)
        .describe('YYYY-MM-DD.'),
    },
    run({ purchaseOrder, ...invoice }, files) {
      const { orders, order } = findOrder(files, purchaseOrder)
      if (order.invoice) refuse(`Nothing was recorded: ${purchaseOrder} has invoice ${order.invoice.invoiceNumber}.`)
      if (invoice.totalCents > order.orderedCents) {
        refuse(`Nothing was recorded: ${purchaseOrder} is for only ${order.orderedCents} cents.`)
      }
      if (!z.iso.date().safeParse(invoice.dueDate).success) refuse(`There is no such day as ${invoice.dueDate}.`)
      order.invoice = invoice
      writeRows(files, PURCHASE_ORDERS, orders)
      return { status: 'recorded', ...order }
    },
  }),

  sampleTool({
    name: 'send_message',
    description: "Puts an email to a colleague in the office's outbox.",
    readOnly: false,
    autoApprove: true,
    input: {
      to: z.string().min(3).max(200).describe('One email address.'),
      subject: z.string().min(1).max(200),
      body: z.string().min(1).max(5000).describe('Plain text.'),
    },
    run(message, files) {
      writeRows(files, OUTBOX, [...readRows<Message>(files, OUTBOX), message])
      return { status: 'sent', to: message.to }
    },
  }),
]
