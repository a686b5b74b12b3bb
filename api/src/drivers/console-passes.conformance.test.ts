/** What every driver must do with passes for console gateways. */
import { describe, expect, test } from 'vitest'
import { proxmoxRig } from './proxmox/testing/rig.ts'
import { cloned, expectFault, finish, type Rig, refTo } from './testing/rig.ts'

const RIGS: [string, () => Promise<Rig>][] = [
  ['Proxmox VE 9, simulated', () => proxmoxRig({ pace: 0.002 })],
]

describe.each(RIGS)('%s', (_, startRig) => {
  test('only a running VM with the right marker gives a pass, and revoking is safe to repeat', async () => {
    const rig = await startRig()
    const { driver } = rig
    const machine = await cloned(rig)
    const expiresAt = new Date(Date.now() + 300_000)
    const grant = (to = machine) => driver.passes.grant(to, 'graphical', 'a-pass', expiresAt)
    await expect(grant()).rejects.toMatchObject({ reason: 'stopped' })
    await finish(driver, driver.power(machine, 'start'))
    await expectFault(grant(refTo(machine.vmid)), 'wrong_machine')
    await driver.passes.revoke('a-pass')

    expect(await grant()).toMatchObject({ vmid: machine.vmid, kind: 'graphical' })
    await driver.passes.revoke('a-pass')
    await driver.passes.revoke('a-pass')
  })
})
