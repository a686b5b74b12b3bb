import { fuzz } from '@berth/contracts/fuzz'
import { expect } from 'vitest'
import { parseSize } from './form/size.ts'
import { startOfDay } from './format/local-days.ts'
import { parseId } from './routing/ids.ts'

fuzz({
  'a size': {
    samples: ['1.5', '1,024 MiB', '2g', '１，５ TB'],
    cases: [['9'.repeat(400), null]],
    read(text) {
      const { bytes } = parseSize(text, 'GiB')
      return Number.isNaN(bytes) ? null : bytes
    },
    check: (bytes) => expect(Number.isInteger(bytes) && bytes >= 0).toBe(true),
  },
  'a day': {
    samples: ['2026-03-29', '2028-02-29'],
    read: (day) => (startOfDay(day) === day ? null : new Date(startOfDay(day))),
    check: (start, day) =>
      expect([start.getFullYear(), start.getMonth() + 1, start.getDate()]).toEqual(
        day.split('-').map(Number),
      ),
  },
  'an id': { samples: ['17'], read: parseId, write: String },
})
