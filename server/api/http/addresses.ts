import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'
import { refusal } from '../api-error'

/** Where a proxy of one's own can be. */
const NEAR_RANGES = ['loopback', 'private', 'uniqueLocal', 'carrierGradeNat']

/** Where a request was sent to, and where it came from. */
export class Addresses {
  private readonly hosts: Set<string>
  private readonly publicUrl?: URL

  /** `hosts` are the names by which the server may be reached, besides `localhost` and its addresses. */
  constructor(hosts: string[], publicUrl?: string) {
    this.publicUrl = publicUrl ? new URL(publicUrl) : undefined
    this.hosts = new Set(hosts.concat(this.publicUrl?.hostname ?? []).map((host) => host.toLowerCase()))
  }

  /** Refuses a request that another site had a browser send. */
  checkSource({ headers }: IncomingMessage, isApi: boolean): void {
    const { host = '', origin } = headers
    const name = URL.parse(`http://${host}`)?.hostname ?? ''
    // A site can point its own name at this machine, but cannot be served from one of our addresses.
    if (name !== 'localhost' && !isIP(name.replace(/^\[|\]$/g, '')) && !this.hosts.has(name)) {
      throw refusal(
        'forbidden',
        `Treeline does not answer to “${name}”. If that name is yours, add --allow-host ${name}, or --public-url behind a proxy.`,
      )
    }
    const fromElsewhere = origin !== undefined && !this.isOwn(origin, host.toLowerCase())
    // An image or a link carries no Origin. Other sites may link to pages, but not to the API, and may embed nothing.
    const isLink = !isApi && headers['sec-fetch-dest'] === 'document'
    const ledHere = !isLink && ['cross-site', 'same-site'].includes(String(headers['sec-fetch-site']))
    if (fromElsewhere || ledHere) throw refusal('forbidden', 'Treeline takes no requests from other origins.')
  }

  /** Where links should lead. */
  origin(request: IncomingMessage): string {
    return this.publicUrl?.origin ?? `${this.isSecure(request) ? 'https' : 'http'}://${request.headers.host}`
  }

  /** Whether the browser is on HTTPS. One on the server's own machine may go round the proxy. */
  isSecure({ headers }: IncomingMessage): boolean {
    if (this.publicUrl?.protocol !== 'https:') return headers['x-forwarded-proto'] === 'https'
    return headers.host === this.publicUrl.host || headers['x-forwarded-for'] !== undefined
  }

  /** The client's address; for IPv6 its network, since one client has all the addresses of that. */
  client({ socket, headers }: IncomingMessage): string {
    const peer = parse(socket.remoteAddress)
    const isProxy = this.publicUrl?.protocol === 'https:' && NEAR_RANGES.includes(peer?.range() ?? '')
    // The proxy adds the last entry. Any before it are the client's own words.
    const address = (isProxy && parse(String(headers['x-forwarded-for']).split(',').at(-1))) || peer
    if (!(address instanceof ipaddr.IPv6)) return String(address)
    return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0])}/64`
  }

  private isOwn(origin: string, host: string): boolean {
    if (origin === this.publicUrl?.origin) return true
    return host !== this.publicUrl?.host && URL.parse(origin)?.host === host
  }
}

/** Some proxies add the port. */
function parse(text = '') {
  const address = text.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
  return isIP(address) ? ipaddr.process(address) : undefined
}
