/** Not in the remote, whose tests must also run outside the repository, without the fuzzer. */

import { expect } from 'vitest'
import { BLANK } from '../remotes/ipam/src/addresses/draft.ts'
import { previewOf } from '../remotes/ipam/src/addresses/preview.ts'
import { fuzz } from '../shared/contracts/src/testing/fuzz.ts'

const countsUp = ({ count = 0, skipped = 0 }) =>
  expect(Math.min(count, skipped)).toBeGreaterThanOrEqual(0)

fuzz({
  'a range being typed': {
    samples: ['192.0.2.0/28||192.0.2.1', '2001:db8::10|2001:db8::20/64|fe80::1'],
    read(text) {
      const [starting_address, ending_address = '', gateway = ''] = text.split('|')
      return previewOf({ ...BLANK, kind: 'range', starting_address, ending_address, gateway })
    },
    check: countsUp,
  },
  'a block being typed': {
    samples: ['2001:db8::/60|/64|2001:db8::1'],
    read(text) {
      const [address, subnet_cidr = '', gateway = ''] = text.split('|')
      return previewOf({ ...BLANK, kind: 'subnets', address, subnet_cidr, gateway })
    },
    check: countsUp,
  },
})
