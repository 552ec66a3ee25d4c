import { expect, type Locator, type Page } from '@playwright/test'

type Status = 'Queued' | 'Running' | 'Waiting' | 'Succeeded' | 'Failed' | 'Cancelled'

/** The page of one run, as a person uses it in a wide window. */
export class RunPage {
  readonly header: Locator
  readonly status: Locator
  readonly tree: Locator
  readonly details: Locator
  /** Who the latest crash stopped and restarted. It shows while the run lasts. */
  readonly latestCrash: Locator

  constructor(readonly page: Page) {
    this.header = page.getByRole('main').locator('header')
    this.status = page.getByRole('status', { name: 'Run status' })
    this.tree = page.getByRole('region', { name: 'Live tree' })
    this.details = page.getByRole('region', { name: 'Details' })
    this.latestCrash = page.getByRole('status', { name: 'Latest crash' })
  }

  get id(): string {
    return new URL(this.page.url()).pathname.slice('/runs/'.length)
  }

  async open(id: string): Promise<void> {
    await this.page.goto(`/runs/${id}`)
    await expect(this.status).toBeVisible()
  }

  async expectStatus(status: Status): Promise<void> {
    await expect(this.status).toHaveText(status)
  }

  /** A node's card in the live tree. */
  card(node: string): Locator {
    return this.tree.locator('.react-flow__node').filter({ has: this.page.getByText(node, { exact: true }) })
  }

  /** The timeline's rows that are in view: all of them, or those of one node. */
  handoffs(node?: string): Locator {
    const rows = this.page.getByRole('tree', { name: 'Handoffs' }).getByRole('treeitem')
    return node === undefined ? rows : rows.filter({ has: this.page.getByText(node, { exact: true }) })
  }

  /** A part of the details, by its heading: Answer, Brief, Result, Checks, Decision, What happened, and so on. */
  section(title: string): Locator {
    return this.details.getByRole('region', { name: title, exact: true })
  }

  async selectHandoff(node: string, index = 0): Promise<void> {
    const row = this.handoffs(node).nth(index)
    await row.click()
    await expect(row).toHaveAttribute('aria-selected', 'true')
  }

  async search(phrase: string): Promise<void> {
    await this.page.keyboard.press('/')
    await this.page.keyboard.type(phrase)
  }

  /** The overview has the Answer, and any escalation that is open. */
  async showOverview(): Promise<void> {
    await this.details.getByText('Overview', { exact: true }).click()
  }

  async crash(node: string): Promise<void> {
    await this.card(node).click()
    await this.tree.getByRole('button', { name: `Crash ${node}`, exact: true }).click()
    await expect(this.latestCrash).toContainText(`${node} crashed`)
  }

  async cancel(): Promise<void> {
    await this.page.getByRole('button', { name: 'Cancel', exact: true }).click()
    await this.page.getByRole('button', { name: 'Cancel the run' }).click()
  }

  /** Sends a follow-up, and waits for the page of the run that it starts. */
  async followUp(request: string): Promise<void> {
    await this.details.getByRole('textbox', { name: 'Follow-up' }).fill(request)
    await this.page.keyboard.press('Enter')
    await expect(this.page.getByRole('heading', { level: 1 })).toHaveText(request)
  }
}
