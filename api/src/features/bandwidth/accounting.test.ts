import { isNearLimit } from '@berth/contracts'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MINUTE } from '../../durations.ts'
import { type Account, afterMove, count, periodOf, rollOver } from './accounting.ts'

const JANUARY = Date.UTC(2027, 0)
const FEBRUARY = Date.UTC(2027, 1)
const EMPTY: Account = { period: JANUARY, used: 0, inbound: 0, outbound: 0, meter: null }

const bytes = fc.oneof(fc.nat(10), fc.nat(), fc.integer({ min: 0, max: 2 ** 42 }))
const traffic = fc.record({ kind: fc.constant('traffic'), inbound: bytes, outbound: bytes })

function counted(account: Account, takenAt: number, counters) {
  const running = { run: '1', uptimeSeconds: 10 ** 7, outbound: 0, ...counters }
  return count(account, { after: account.meter?.samples ?? 0, takenAt, counters: running })
}

/** A VM, and processes that each read the meter, are answered, and report, in any order. */
function play(events) {
  let [account, now, runs] = [EMPTY, JANUARY, 0]
  let vm = { run: '0', uptimeSeconds: 0, inbound: 0, outbound: 0 }
  const truth = { inbound: 0, outbound: 0 }
  const underWay = new Map()

  for (const event of events) {
    now += MINUTE
    vm = { ...vm, uptimeSeconds: vm.uptimeSeconds + 60 }
    if (event.kind === 'traffic') {
      vm = { ...vm, inbound: vm.inbound + event.inbound, outbound: vm.outbound + event.outbound }
      truth.inbound += event.inbound
      truth.outbound += event.outbound
    } else if (event.kind === 'restart') {
      if (event.sampled) account = counted(account, now, vm)
      vm = { run: String(++runs), uptimeSeconds: 0, inbound: 0, outbound: 0 }
    } else {
      const sample = underWay.get(event.process)
      if (!sample) underWay.set(event.process, { after: account.meter?.samples ?? 0 })
      else if (!sample.counters) sample.counters = vm
      else {
        account = count(account, { ...sample, takenAt: now }) ?? account
        underWay.delete(event.process)
      }
    }
  }
  return { account: counted(account, now, vm), truth }
}

function eventsWith(sampled: fc.Arbitrary<boolean>) {
  const step = fc.record({ kind: fc.constant('step'), process: fc.nat(2) })
  const restart = fc.record({ kind: fc.constant('restart'), sampled })
  return fc.array(fc.oneof(traffic, step, step, step, restart), { maxLength: 80, size: 'max' })
}

test('every byte is counted once, however samples overlap and restarts fall', () => {
  fc.assert(
    fc.property(eventsWith(fc.constant(true)), (events) => {
      const { account, truth } = play(events)
      expect(account).toMatchObject({ ...truth, used: truth.inbound + truth.outbound })
    }),
    seeded(500),
  )
})

test("restarts behind Berth's back never make it count too much", () => {
  fc.assert(
    fc.property(eventsWith(fc.boolean()), (events) => {
      const { account, truth } = play(events)
      expect(account.inbound).toBeLessThanOrEqual(truth.inbound)
      expect(account.outbound).toBeLessThanOrEqual(truth.outbound)
    }),
    seeded(500),
  )
})

test('a month has the bytes that flowed in it, across stops, moves and long gaps', () => {
  const stretch = fc.record({
    seconds: fc.oneof(fc.nat(600), fc.nat(40 * 86_400)),
    bytesASecond: fc.nat(10 ** 8),
    /** What befalls the VM after the sample at the stretch's end. */
    next: fc.constantFrom('runs on', 'restarts', 'is stopped', 'moves'),
    isResetFirst: fc.boolean(),
  })
  const property = fc.property(fc.array(stretch, { size: 'medium' }), (stretches) => {
    let [account, now, isStopped] = [EMPTY, JANUARY, false]
    let vm = { run: '0', uptimeSeconds: 0, inbound: 0, outbound: 0 }
    const flows = []
    for (const { seconds, bytesASecond, next, isResetFirst } of stretches) {
      const from = now
      now += seconds * 1000
      if (!isStopped) {
        const inbound = vm.inbound + bytesASecond * seconds
        vm = { ...vm, uptimeSeconds: vm.uptimeSeconds + seconds, inbound }
        flows.push({ from, to: now, bytesASecond })
      }
      if (isResetFirst) account = rollOver(account, now)
      const sample = { after: account.meter?.samples ?? 0, takenAt: now }
      account = count(account, { ...sample, counters: isStopped ? null : vm })

      const month = Date.parse(new Date(now).toISOString().slice(0, 7))
      const truth = flows.reduce(
        (sum, flow) =>
          sum + (Math.max(0, flow.to - Math.max(flow.from, month)) / 1000) * flow.bytesASecond,
        0,
      )
      // The stretch that crosses into the month is rounded down.
      expect([0, 1]).toContain(truth - account.used)

      isStopped = next === 'is stopped'
      if (next === 'moves') {
        const late = { after: account.meter.samples, takenAt: now, counters: vm }
        account = { ...account, meter: afterMove(account.meter, now) }
        account = count(account, late) ?? account
        // The worst case: the new node's process has the same id.
        vm = { ...vm, inbound: 0 }
      } else if (next !== 'runs on') {
        vm = { run: String(Number(vm.run) + 1), uptimeSeconds: 0, inbound: 0, outbound: 0 }
      }
    }
  })
  fc.assert(property, seeded(300))
})

test.for([
  ['the same run', { inbound: 700, outbound: 600 }, 1300],
  ['a counter that dropped', { inbound: 700, outbound: 40 }, 1740],
  ['a new process, already past the old counters', { run: '2', inbound: 700, outbound: 600 }, 2300],
  ['a process id used again', { uptimeSeconds: 200, inbound: 700, outbound: 600 }, 2300],
  ['a reply without a process id', { run: null, inbound: 700, outbound: 600 }, 1300],
])('after 500 bytes each way, %s', ([, counters, used]) => {
  const first = counted(EMPTY, JANUARY + MINUTE, { uptimeSeconds: 0, inbound: 0 })
  const second = counted(first, JANUARY + 10 * MINUTE, { inbound: 500, outbound: 500 })
  expect(counted(second, JANUARY + 15 * MINUTE, counters).used).toBe(used)
})

test('usage resets once for each later month, whatever clocks ask in whatever order', () => {
  const times = fc.array(fc.integer({ min: JANUARY - 10 ** 10, max: JANUARY + 10 ** 11 }))
  fc.assert(
    fc.property(times, (asked) => {
      let account = EMPTY
      const resets = []
      for (const now of asked) {
        account = rollOver({ ...account, used: 1 }, now)
        if (account.used === 0) resets.push(account.period)
      }
      expect(resets).toEqual([...new Set(resets)].sort((a, b) => a - b))
      expect(account.period).toBe(periodOf(Math.max(JANUARY, ...asked)))
    }),
    seeded(500),
  )
  expect(rollOver(EMPTY, FEBRUARY - 1)).toBe(EMPTY)
  expect(rollOver(EMPTY, FEBRUARY).period).toBe(FEBRUARY)
  expect(periodOf(Date.UTC(2027, 11, 31), 1)).toBe(Date.UTC(2028, 0))
})

test("after downtime across a reset, the new month is not charged the old one's traffic", () => {
  const before = counted(EMPTY, FEBRUARY - 300 * MINUTE, { inbound: 5000 })
  const later = FEBRUARY + 100 * MINUTE
  expect(counted(before, later, { inbound: 9000 })).toMatchObject({ period: FEBRUARY, used: 1000 })
  expect(counted(before, later, { run: '2', uptimeSeconds: 60, inbound: 9000 }).used).toBe(9000)
})

test('80% is exact at any size', () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.integer({ min: -2, max: 2 }), (limit, offset) => {
      const used = Number((BigInt(limit) * 4n) / 5n) + offset
      expect(isNearLimit(used, limit)).toBe(BigInt(used) * 5n >= BigInt(limit) * 4n)
    }),
    seeded(500),
  )
})
