/**
 * Keeps nodes up without a panel, to try things on: `npx tsx api/src/lab/hold.ts [nodes]`.
 * Prints them as JSON, and removes them when it ends.
 */

import { nextSignal } from '../processes/signals.ts'
import { startLab } from './lab.ts'

const lab = await startLab({ nodes: Number(process.argv[2] ?? 1) })
const spelled = (key: string, value: unknown): unknown =>
  key === 'enter' && Array.isArray(value) ? value.join(' ') : value
process.stdout.write(`${JSON.stringify({ pid: process.pid, ...lab }, spelled, 2)}\n`)
await nextSignal()
await lab.stop()
