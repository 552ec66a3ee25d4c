import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'
import { pipeline } from 'node:stream'
import { onTestFinished } from 'vitest'

/** Leads to another port of this machine until it is shut, and for no longer than the current test. */
export async function tcpGate(port: number) {
  const sockets = new Set<Socket>()
  let isShut = false
  const server = createServer((socket) => {
    if (isShut) return void socket.destroy()
    sockets.add(socket)
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => sockets.delete(socket))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  function shut(): void {
    isShut = true
    for (const socket of sockets) socket.destroy()
  }
  function open(): void {
    isShut = false
  }
  onTestFinished(() => {
    shut()
    server.close()
  })
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, shut, open }
}
