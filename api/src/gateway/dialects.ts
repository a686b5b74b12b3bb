/** How a viewer talks that came with a cookie: as Proxmox's own pages do, with no greeting. */
import { type ConsoleType, consoleResizeSchema } from '@berth/contracts'
import * as v from 'valibot'
import type { Dialect } from '../features/consoles/relay.ts'

const LONGEST_PREFIX_BYTES = 16

export const PROXMOX_DIALECTS: Record<ConsoleType, Dialect> = {
  novnc: { deliver: (console, message) => console.write(message) },

  xtermjs: {
    deliver(console, message): Promise<void> | null {
      const start = message.toString('latin1', 0, LONGEST_PREFIX_BYTES)
      if (start === '2') return Promise.resolve()
      // A message is one frame, so the stated length is not needed.
      const input = /^0:\d+:/.exec(start)
      if (input) return console.write(message.subarray(input[0].length))
      const [, cols, rows] = /^1:(\d+):(\d+):$/.exec(start) ?? []
      const size = { type: 'resize', cols: Number(cols), rows: Number(rows) }
      return v.is(consoleResizeSchema, size) ? console.resize(size.cols, size.rows) : null
    },
  },
}
