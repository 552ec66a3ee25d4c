import { once } from 'node:events'
import { createTRPCClient, httpLink } from '@trpc/client'
import { WebSocket } from 'ws'
import type { AppRouter } from '../api/router'
import type { Role } from '../core/accounts/roles'

export const PASSWORD = 'a made-up password'

/** Someone at a server, with a session, a token or neither. */
export class Visitor {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  static withToken(url: string, token: string): Visitor {
    return new Visitor(url, { authorization: `Bearer ${token}` })
  }

  get api() {
    return createTRPCClient<AppRouter>({ links: [httpLink({ url: `${this.url}/api/trpc`, headers: this.headers })] })
  }

  /** The same person at another server of a cluster. */
  at(url: string): Visitor {
    return new Visitor(url, this.headers)
  }

  fetch(path: string, init: RequestInit = {}): Promise<Response> {
    return fetch(this.url + path, { redirect: 'manual', ...init, headers: { ...this.headers, ...init.headers } })
  }

  /** 200 for as long as they are let in. */
  async status(): Promise<number> {
    return (await this.fetch('/api/v1/me')).status
  }

  /** Posts a page's form. `visitor` has the session that this began, if it did. */
  async submit(path: string, fields: Record<string, string>) {
    const response = await this.fetch(path, { method: 'POST', body: new URLSearchParams(fields) })
    const [cookie = ''] = response.headers.get('set-cookie')?.split(';') ?? []
    const visitor = new Visitor(this.url, { ...this.headers, cookie })
    return { status: response.status, page: await response.text(), visitor }
  }

  async signIn(name: string, password = PASSWORD): Promise<Visitor> {
    return (await this.submit('/', { name, password })).visitor
  }

  /** Invites someone, who joins. */
  async bringIn(name: string, role: Role): Promise<Visitor> {
    const { url } = await this.api.links.invite.mutate({ role })
    const { status, page, visitor } = await new Visitor(this.url).submit(pathOf(url), { name, password: PASSWORD })
    if (status !== 302) throw new Error(`${name} could not join: ${page}`)
    return visitor
  }

  async makeToken(name: string, role?: Role): Promise<Visitor> {
    return Visitor.withToken(this.url, (await this.api.tokens.create.mutate({ name, role })).secret)
  }

  async personId(): Promise<string> {
    return (await this.api.account.get.query()).id
  }

  /** Rejects if the server refuses it. */
  async openSocket() {
    const socket = new WebSocket(`${this.url}/api/trpc`, { headers: this.headers })
    await once(socket, 'open')
    let lastId = 0
    return {
      closed: once(socket, 'close'),
      close: () => socket.terminate(),
      /** The HTTP status that the first reply stands for. */
      call(method: string, path: string, input?: unknown): Promise<number> {
        const id = ++lastId
        socket.send(JSON.stringify({ id, method, params: { path, input } }))
        return new Promise((resolve) =>
          socket.on('message', function hear(data) {
            const reply = String(data) === 'PING' ? {} : JSON.parse(String(data))
            if (reply.id !== id) return
            socket.off('message', hear)
            resolve(reply.error?.data.httpStatus ?? 200)
          }),
        )
      },
    }
  }
}

export function pathOf(link: string): string {
  const { pathname, search } = new URL(link)
  return pathname + search
}
