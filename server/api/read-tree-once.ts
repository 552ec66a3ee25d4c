import { LRUCache } from 'lru-cache'
import { checkSize } from '@/server/core/check-size'
import type { Parse } from '@/server/core/tree/parse-yaml'
import { readTree, type TreeReading } from '@/server/core/tree/read-tree'
import { MAX_FILE_BYTES } from '@/server/core/tree/stated-limits'

const readings = new LRUCache<string, TreeReading>({
  max: 200,
  maxSize: 2 * MAX_FILE_BYTES,
  sizeCalculation: (_reading, yaml) => yaml.length + 1,
})

/** The same text gives the same objects, so a repeated start parses nothing and the engine can reuse its work. */
export function readTreeOnce(yaml: string, parse?: Parse): TreeReading {
  let reading = readings.get(yaml)
  if (!reading) {
    checkSize('The tree', Buffer.byteLength(yaml), MAX_FILE_BYTES)
    reading = readTree(yaml, parse)
    readings.set(yaml, reading)
  }
  return reading
}
