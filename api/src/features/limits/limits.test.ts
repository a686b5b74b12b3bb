import { fuzz, through } from '@berth/contracts/fuzz'
import { expect, test } from 'vitest'
import { readConfig } from '../../config.ts'
import { DEFAULT_RATES } from '../../limits.ts'
import { networkOf } from './network.ts'
import { rateSettings } from './settings.ts'

test.for([
  ['192.0.2.7', '192.0.2.7'],
  ['::ffff:192.0.2.7', '192.0.2.7'],
  ['192.0.2.7:51234', '192.0.2.7'],
  ['2001:DB8:1:2:ffff:ffff:ffff:ffff', '2001:db8:1:2::/64'],
  ['[2001:db8:1:2::9]:443', '2001:db8:1:2::/64'],
  ['2001:db8:1:3::', '2001:db8:1:3::/64'],
  ['fe80::1%eth0', 'fe80::/64'],
  ['_hidden', 'unknown'],
])('%s counts as %s', ([address, network]) => {
  expect(networkOf(address)).toBe(network)
})

test('the setting changes the rates that it names, or turns them off', () => {
  const rates = (BERTH_RATE_LIMITS: string) => readConfig({ BERTH_RATE_LIMITS }).rates
  expect(rates(' ')).toEqual(DEFAULT_RATES)
  expect(new Set(Object.values(rates('Off')))).toEqual(new Set([Infinity]))
  expect(rates('User = 6000, visitor=off')).toEqual({
    ...DEFAULT_RATES,
    user: 6000,
    visitor: Infinity,
  })
  for (const wrong of ['user=0', 'users=5', 'user=6,000', '100', 'constructor=1']) {
    expect(() => rates(wrong), wrong).toThrow('BERTH_RATE_LIMITS: Must be off, or like user=6000')
  }
})

fuzz({
  "a caller's address": { samples: ['::ffff:192.0.2.7', '[2001:db8::9]:443'], read: networkOf },
  BERTH_RATE_LIMITS: {
    samples: ['user=6000, visitor=off', 'off'],
    read: (text) => JSON.stringify(through(rateSettings)(text)),
  },
})
