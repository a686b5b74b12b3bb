import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { shutDown } from './power.ts'
import { refusalIn } from './refusals.ts'
import { pidFileOf } from './runs.ts'

test.each([
  ['ignores each request', 0, 12],
  ['lets its agent hold up each request', 60, 1],
])('a guest that %s is given up after a minute', (_, secondsHeld, requests) => {
  const domain = { name: 'berth-100', uuid: 'uuid', vmid: 100 }
  const { stdout, stderr } = spawnSync('sh', {
    encoding: 'utf8',
    input: `set -eu
      ms=0
      date() { echo $((ms / 1000)); }
      sleep() { ms=$((ms + 200)); }
      virsh() { echo "$2"; ms=$((ms + ${secondsHeld * 1000})); }
      ${shutDown(domain).source.replace(pidFileOf(domain.name), '/')}`,
  })
  expect(stdout).toBe('shutdown\n'.repeat(requests))
  expect(refusalIn(stderr).fault).toBe('guest_unresponsive')
})
