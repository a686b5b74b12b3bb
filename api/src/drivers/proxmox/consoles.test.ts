import { expect, test } from 'vitest'
import { keyEvent, RFB_OPENING, watched } from '../testing/consoles.ts'
import { expectFault, guestWith, running } from '../testing/rig.ts'
import { driverFor, proxmoxRig } from './testing/rig.ts'
import { answerChallenge } from '../vnc.ts'

const SHIFT = 0xffe1

async function runningRig(options = {}) {
  const rig = await proxmoxRig({ pace: 0.002, ...options })
  return { ...rig, machine: await running(rig) }
}

test("the answer to a VNC challenge is the one that noVNC's own DES gives", () => {
  const answer = answerChallenge(Buffer.from('0123456789abcdef'), 'PVEVNC:6 and what follows')
  expect(answer.toString('hex')).toBe('eed50e065145a007a23093c967ec6db2')
})

test("the guest's shell checks the real password, and works on the VM's disk", async () => {
  const { driver, node, machine } = await runningRig()
  await driver.setGuest(machine, guestWith({ loginUser: 'debian' }))
  const serial = await watched(driver, machine, 'serial')
  await serial.type('debian\rguess\r')
  await serial.shows('Login incorrect')
  await serial.type('debian\rBlue7~river\r')
  expect(await serial.shows(':~$ ')).not.toContain('river')

  await serial.type('echo "grüß  dich" > note\recho twoo\x7f >> note\recho x > /a\rrm /a\rls\rip\r')
  expect(await serial.shows('192.0.2.10/24 via 192.0.2.1')).toContain('\n/home/debian/note\r')
  expect(node.machines()[0]?.files).toEqual({ '/home/debian/note': 'grüß  dich\ntwo\n' })
})

test("input beyond the node's largest frame arrives whole, during a backup too", async () => {
  const { driver, node, faults, machine } = await runningRig()
  faults.stickLock(machine.vmid, 'backup')
  const serial = await watched(driver, machine, 'serial')
  const text = '1:2:€'.repeat(30_000)
  await Promise.all([serial.type(text), serial.resize(132, 43)])
  await expect.poll(() => node.consoles.size(machine.vmid)).toEqual({ columns: 132, rows: 43 })
  expect(node.consoles.typed(machine.vmid, 'serial') === text).toBe(true)
})

test('an older node takes its ticket as the VNC password', async () => {
  const { driver, node, machine } = await runningRig({ version: 8 })
  const graphical = await watched(driver, machine, 'graphical')
  const bang = [keyEvent(0x21, true), keyEvent(0x21, false)]
  const wholeScreen = Buffer.of(3, 0, 0, 0, 0, 0, 4, 0, 4, 0)
  await graphical.write(
    Buffer.concat([RFB_OPENING, ...bang, keyEvent(SHIFT, true), ...bang, wholeScreen]),
  )
  await expect.poll(() => node.consoles.typed(machine.vmid, 'graphical')).toBe('1!')
  // Two raw pixels of the label's teal.
  await graphical.shows('\x6b\x66\x09\0\x6b\x66\x09\0')
})

test('each obstacle is told apart', async () => {
  const { driver, node, faults, machine } = await runningRig()
  const open = (kind: 'serial' | 'graphical') => driver.consoles.open(machine, kind)

  node.editMachine(machine.vmid, { config: { serial0: '/dev/ttyS0', vga: 'none' } })
  await expect(open('serial')).rejects.toMatchObject({ reason: 'no_serial_port' })
  await expect(open('graphical')).rejects.toMatchObject({ reason: 'no_display' })
  node.editMachine(machine.vmid, { config: { serial2: 'socket', vga: null } })
  await (await watched(driver, machine, 'serial')).shows('login:')

  const mend = faults.revokePrivileges('VM.Console')
  await expectFault(open('graphical'), 'denied', 'VM.Console')
  expect((await driver.report()).problems.join()).toContain('VM.Console')
  mend()

  const answer = faults.hang(/vncwebsocket/)
  const hasty = driverFor(node, { deadlineMs: 500 })
  await expect(hasty.consoles.open(machine, 'graphical')).rejects.toHaveProperty('fault')
  answer()

  node.editMachine(machine.vmid, { config: { description: null, lock: 'clone' } })
  await expectFault(open('graphical'), 'busy')
})
