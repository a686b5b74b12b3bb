/** What every driver must do with a VM that Berth did not make. */
import { describe, expect, test } from 'vitest'
import { proxmoxRig } from './proxmox/testing/rig.ts'
import { expectFault, guestWith, hardwareOn, type Rig, refTo, running } from './testing/rig.ts'

const RIGS: [string, () => Promise<Rig>][] = [
  ['Proxmox VE 8, simulated', () => proxmoxRig({ version: 8, pace: 0 })],
  ['Proxmox VE 9, simulated', () => proxmoxRig({ version: 9, pace: 0 })],
]

describe.each(RIGS)('%s', (_, startRig) => {
  test('a marker replaces only those that the caller has seen, and leaves no trace', async () => {
    const rig = await startRig()
    const { adoption } = rig.driver
    await rig.addForeignMachine(100)
    const before = rig.snapshot()
    const [first, second] = [refTo(100), refTo(100)]
    expect(await adoption.vmids()).toContain(100)
    expect(await adoption.describe(101)).toBeNull()
    await expectFault(adoption.mark(refTo(101), []), 'missing')
    await expectFault(adoption.mark(refTo(rig.templates[0].vmid), []), 'wrong_machine')
    await expectFault(adoption.setStartsWithHost(first, true), 'wrong_machine')
    await expectFault(adoption.setSpeedLimit(first, null), 'wrong_machine')

    await adoption.mark(first, [])
    await adoption.mark(first, [])
    await expectFault(adoption.mark(second, []), 'wrong_machine')
    await adoption.mark(second, [first.marker])
    expect(await adoption.describe(100)).toMatchObject({
      markers: [second.marker],
      power: 'running',
    })

    await expectFault(adoption.unmark(first), 'wrong_machine')
    await adoption.unmark(second)
    expect(rig.snapshot()).toEqual(before)
  })

  test('a description gives back what was set', async () => {
    const rig = await startRig()
    const { driver } = rig
    const machine = await running(rig)
    const hardware = hardwareOn(rig, {
      vlan: 7,
      macAddress: '02:00:00:00:00:07',
      speedLimit: 2 ** 20,
    })
    const guest = guestWith({ nameservers: ['192.0.2.53'] })
    const rule = {
      direction: 'in',
      action: 'reject',
      protocol: 'udp',
      ports: ['53', '6000-6010'],
      source: ['2001:db8::/32'],
      destination: [],
    } as const
    const filter = { inbound: 'drop', outbound: 'reject', ownAddresses: ['192.0.2.10'] } as const
    await driver.setHardware(machine, hardware)
    await driver.setGuest(machine, guest)
    await driver.firewall.apply(machine, { ...filter, rules: [rule] }, async () => {})

    const { cores, memoryBytes, startsWithHost, ...adapter } = hardware
    expect(await driver.adoption.describe(machine.vmid)).toMatchObject({
      name: guest.hostname,
      cores,
      memoryBytes,
      startsWithHost,
      hasOwnCpuLayout: false,
      adapters: [adapter],
      guest: { ipv4: guest.ipv4, ipv6: null, nameservers: guest.nameservers },
      filter: {
        ...filter,
        isOn: true,
        rules: [{ equivalents: [rule] }],
        relaxations: [],
        lists: [],
      },
    })
  })
})
