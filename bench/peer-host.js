import { commands } from './probe.js'

const [name, settings = ''] = process.argv.slice(2)
const setup = JSON.parse(settings)

// Some libraries fetch from their makers unasked. A benchmark must send nothing out, and must not time the wait.
const send = globalThis.fetch
globalThis.fetch = (target, init) => {
  const url = target instanceof Request ? target.url : String(target)
  if (url.startsWith(setup.baseUrl)) return send(target, init)
  console.error(`${name} was stopped from fetching ${url}.`)
  process.exit(1)
}

/** @type {{ default: import('./start-peer').Peer }} */
const peer = await import(`./peers/${name}.js`)
const run = await peer.default(setup)
commands.run = async (task) => {
  let seen = ''
  const answer = await run(task, setup.stream === 'watched' ? (text) => (seen += text) : undefined)
  return { answer, seen }
}
console.log('ready')
