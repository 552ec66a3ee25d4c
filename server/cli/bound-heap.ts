import { setFlagsFromString } from 'node:v8'

/**
 * On a machine with memory to spare, V8 lets a heap grow to four times what is in use before it collects the garbage,
 * and a busy server makes garbage quickly. Half as much again costs no CPU that the benchmark can show.
 */
export function boundHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=50')
}
