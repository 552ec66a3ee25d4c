import { writeNotices } from './notices.js'
import { stopWithParent } from './run-program.js'
import { prepareAll } from './steps.js'

stopWithParent()
await prepareAll()
await writeNotices()
