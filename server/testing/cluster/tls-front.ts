import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { connect, createSecureServer, type IncomingHttpHeaders, type ServerHttp2Stream } from 'node:http2'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { scratchFolder } from '../scratch-folder'

const SERVER_NAME = 'temporal.test'
const UNAUTHENTICATED = { ':status': 200, 'content-type': 'application/grpc', 'grpc-status': '16' }

/** Stands before a gRPC port of this machine as a hosted Temporal would: it wants TLS, a certificate and a key. */
export async function tlsFront(port: number, apiKey: string) {
  const folder = scratchFolder()
  const file = (name: string) => join(folder, name)
  function certify(name: string, ...more: string[]) {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', file(`${name}.key`)]
    const certificate = ['-x509', '-subj', `/CN=${name}`, '-out', file(`${name}.pem`)]
    execFileSync('openssl', ['req', ...key, ...certificate, ...more], { stdio: 'pipe' })
  }
  const signed = ['-CA', file('ca.pem'), '-CAkey', file('ca.key'), '-addext', 'basicConstraints=CA:FALSE']
  certify('ca')
  certify('server', ...signed, '-addext', `subjectAltName=DNS:${SERVER_NAME}`)
  certify('client', ...signed)

  /** The names of the methods that it has let through. */
  const methods = new Set<string>()
  const upstream = connect(`http://127.0.0.1:${port}`)
  function relay(stream: ServerHttp2Stream, headers: IncomingHttpHeaders) {
    const path = headers[':path'] ?? ''
    methods.add(path.slice(path.lastIndexOf('/') + 1))
    const { authorization, ...others } = headers
    const onward = upstream.request({ ...others, ':scheme': 'http' }).on('error', () => stream.destroy())
    let trailers = {}
    onward.on('trailers', (given) => {
      trailers = given
    })
    onward.on('response', (reply) => {
      if (stream.destroyed) return
      if ('grpc-status' in reply) return stream.respond(reply, { endStream: true })
      stream.respond(reply, { waitForTrailers: true })
      onward.pipe(stream.on('wantTrailers', () => stream.sendTrailers(trailers)))
    })
    stream.on('close', () => onward.destroy()).pipe(onward)
  }

  const [ca, cert, key] = ['ca.pem', 'server.pem', 'server.key'].map((name) => readFileSync(file(name)))
  const server = createSecureServer({ ca, cert, key, requestCert: true }).on('stream', (stream, headers) => {
    // A client that is killed resets its streams.
    stream.on('error', () => {})
    if (headers.authorization === `Bearer ${apiKey}`) relay(stream, headers)
    else stream.respond(UNAUTHENTICATED, { endStream: true })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    upstream.destroy()
    server.close()
  })

  const env = {
    TEMPORAL_ADDRESS: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    TEMPORAL_API_KEY: apiKey,
    TEMPORAL_TLS_SERVER_NAME: SERVER_NAME,
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: file('ca.pem'),
    TEMPORAL_TLS_CLIENT_CERT_PATH: file('client.pem'),
    TEMPORAL_TLS_CLIENT_KEY_PATH: file('client.key'),
  }
  return { env, methods }
}
