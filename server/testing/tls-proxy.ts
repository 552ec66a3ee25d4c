import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { request as forward, type IncomingMessage } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { type Duplex, pipeline } from 'node:stream'

const CERTIFICATE_REQUEST =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -subj /CN=localhost -days 1'

/** Ends TLS on loopback, as nginx would: it appends the client to X-Forwarded-For, and says nothing of the scheme. */
export async function startTlsProxy({ keepsHost }: { keepsHost: boolean }) {
  const pem = execFileSync('openssl', CERTIFICATE_REQUEST.split(' '), { stdio: 'pipe' })
  const server = createServer({ key: pem, cert: pem })
  const sockets = new Set<Duplex>()
  let target = ''

  function passOn({ method, url, headers, socket }: IncomingMessage) {
    const chain = [headers['x-forwarded-for'] ?? [], socket.remoteAddress].flat().join(', ')
    const host = keepsHost ? headers.host : new URL(target).host
    return forward(target + url, { method, headers: { ...headers, host, 'x-forwarded-for': chain } })
  }

  server.on('connection', (socket) => sockets.add(socket))
  server.on('request', (request, response) => {
    const onward = passOn(request).on('response', (reply) => {
      pipeline(reply, response.writeHead(reply.statusCode ?? 502, reply.headers), () => {})
    })
    request.pipe(onward.on('error', () => response.destroy()))
  })
  server.on('upgrade', (request, client: Duplex) => {
    const refuse = () => client.destroy()
    const onward = passOn(request).on('error', refuse).on('response', refuse)
    onward.end().on('upgrade', ({ headers }, upstream, head) => {
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`)
      client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join('')}\r\n`)
      client.write(head)
      pipeline(client, upstream, client, () => {})
    })
  })

  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    port: (server.address() as AddressInfo).port,
    leadTo(url: string) {
      target = url
    },
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}
