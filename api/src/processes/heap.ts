import { setFlagsFromString } from 'node:v8'

/**
 * On a host with much memory, V8 lets garbage grow to three times what is alive before it collects.
 * A process that runs for months should rather stay small, for a few more short collections.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=50')
}
