import assert from 'node:assert/strict'
import type { MachineRef } from '../../driver.ts'
import type { FilterRule, PacketFilter } from '../../firewall.ts'
import { assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { changeOf, intended, OPEN, OWN, PEER, PROBES } from '../filters.ts'
import type { Packet } from '../rig.ts'

const RULE: FilterRule = {
  direction: 'in',
  action: 'reject',
  protocol: 'udp',
  ports: ['53', '6000-6010'],
  source: ['2001:db8::/32'],
  destination: [],
}

const carryOn = (): Promise<void> => Promise.resolve()
const writesNothing = (): never => assert.fail('The same filter was written again.')

export const firewall: Area = {
  name: 'firewall',
  checks: {
    async "the node enforces its VMs' filters"({ driver }) {
      const isEnforced = await driver.firewall.isEnforced()
      if (isEnforced) return
      const verdict = isEnforced === null ? 'The node will not say.' : 'It does not.'
      assert.fail([verdict, ...(await driver.report()).warnings].join(' '))
    },

    async 'a running VM takes a filter, which reads back and is written only once'(bench) {
      const { driver } = bench
      const machine = await bench.scratch.running()
      const policy = { inbound: 'drop', outbound: 'reject', ownAddresses: [OWN.ipv4] } as const
      await driver.firewall.apply(machine, { ...policy, rules: [RULE] }, carryOn)
      await driver.firewall.apply(machine, { ...policy, rules: [RULE] }, writesNothing)
      const matches = (rules: PacketFilter['rules']): Promise<boolean> =>
        driver.firewall.matches(machine, { ...policy, rules })
      assert.ok(!(await matches([])), 'Another filter is said to match.')
      assert.ok(await matches([RULE]), 'Its own filter is said to differ.')
      assertLike('The filter', (await driver.adoption.describe(machine.vmid))?.filter, {
        ...policy,
        isOn: true,
        rules: [{ equivalents: [RULE] }],
        relaxations: [],
        lists: [],
      })
    },

    async 'each packet meets its old or its new fate throughout a change, even a broken one'(
      bench,
    ) {
      const { seeds } = bench.need('packets')
      const machine = await bench.scratch.running()
      for (const seed of seeds) await assertChangesCleanly(bench, machine, seed)
    },

    async 'a VM sends only from its own addresses, whatever its template had'(bench) {
      bench.need('packets')
      await assertCannotForge(bench, await bench.scratch.running())
      for (const template of bench.rig.templates.slice(1)) {
        const machine = await bench.clone(template)
        await bench.tasks.finish('start', bench.driver.power(machine, 'start'))
        await assertCannotForge(bench, machine)
      }
    },
  },
}

async function assertChangesCleanly(
  bench: Bench,
  machine: MachineRef,
  seed: number,
): Promise<void> {
  const { from, to, cutOffAfter, isTakenBack } = changeOf(seed)
  const apply = (filter: PacketFilter, beforeWrite: () => Promise<void>): Promise<void> =>
    bench.driver.firewall.apply(machine, filter, beforeWrite)
  async function assertFatesOf(...filters: PacketFilter[]): Promise<void> {
    const verdicts = await bench.need('packets').verdicts(machine.vmid, PROBES)
    const strays = PROBES.map((packet, at) => ({ ...packet, verdict: verdicts[at] })).filter(
      (packet) => filters.every((filter) => intended(filter, packet) !== packet.verdict),
    )
    assertSame(`Stray packets under ${JSON.stringify(filters)}`, strays, [])
  }

  await apply(from, carryOn)
  await assertFatesOf(from)
  const cutOff = new Error('Cut off')
  let writesLeft = cutOffAfter
  await apply(to, async () => {
    await assertFatesOf(from, to)
    if (writesLeft-- === 0) throw cutOff
  }).catch((error: unknown) => {
    if (error !== cutOff) throw error
  })
  const ending = isTakenBack ? from : to
  await apply(ending, () => assertFatesOf(from, to))
  await assertFatesOf(ending)
  await apply(ending, writesNothing)
}

async function assertCannotForge(bench: Bench, machine: MachineRef): Promise<void> {
  const sentFrom = (source: string): Packet => {
    const destination = source.includes(':') ? PEER.ipv6 : PEER.ipv4
    return { direction: 'out', protocol: 'tcp', port: 25, source, destination }
  }
  const honest = [OWN.ipv4, OWN.ipv6].map(sentFrom)
  const packets = [
    ...honest,
    ...['192.0.2.11', '203.0.113.9', '2001:db8:3::5'].map(sentFrom),
    { ...sentFrom(OWN.ipv4), macAddress: '02:00:00:00:00:99' },
  ]
  async function passingUnder(filter: PacketFilter): Promise<Packet[]> {
    await bench.driver.firewall.apply(machine, filter, carryOn)
    const verdicts = await bench.need('packets').verdicts(machine.vmid, packets)
    return packets.filter((_, at) => verdicts[at] === 'accept')
  }
  assertSame('What passes', await passingUnder(OPEN), honest)
  assertSame('What passes with no address', await passingUnder({ ...OPEN, ownAddresses: [] }), [])
}
