import { commands } from './probe.js'

const [name, settings = ''] = process.argv.slice(2)
const setup = JSON.parse(settings)

/** @type {{ default: import('./start-peer').Peer }} */
const peer = await import(`./peers/${name}.js`)
const run = await peer.default(setup)
commands.run = async (task) => {
  let seen = ''
  const answer = await run(task, setup.stream === 'watched' ? (text) => (seen += text) : undefined)
  return { answer, seen }
}
console.log('ready')
