import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { type ConsoleKind, NoConsole } from '../../consoles.ts'
import type { Driver, MachineRef } from '../../driver.ts'
import { assertFault, assertLike, assertSame, assertStopped } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import { type Area, NotRun, Unsupported } from '../check.ts'
import { refTo } from '../machines.ts'
import { reachLoginPrompt } from '../serial-guest.ts'
import type { Transcript } from '../transcript.ts'

/** What a viewer sends up to and including its wish to share the screen. */
export const RFB_OPENING = Buffer.from('RFB 003.008\n\x01\x01', 'latin1')
/** The only security type is None, and it is granted. */
const RFB_WELCOME = 'RFB 003.008\n\x01\x01\0\0\0\0'
const REPLY_PATIENCE_MS = 30_000
const PASS_LIFETIME_MS = 300_000

export const consoles: Area = {
  name: 'consoles',
  checks: {
    async 'the serial console shows a login prompt, and takes keys'(bench) {
      const machine = await bench.guest.running()
      await bench.guest.hasBooted()
      const serial = await watch(bench, machine, 'serial')
      await serial.console.resize(120, 40)
      await bench.until('a login prompt', () => reachLoginPrompt(serial))
      await serial.type('someone\r')
      const echo = await serial.match(/someone[^]*Password:/, REPLY_PATIENCE_MS)
      assert.ok(echo, `The guest asked for no password, but showed "${serial.lastLine}".`)
      await serial.type('\x03')
    },

    async 'the graphical console opens without a secret'(bench) {
      const graphical = await watch(bench, await bench.scratch.running(), 'graphical')
      for (const byte of RFB_OPENING) await graphical.console.write(Buffer.of(byte))
      const shown = await graphical.match(/^[^]*QEMU/, REPLY_PATIENCE_MS)
      assertSame('Its opening', shown?.[0].slice(0, RFB_WELCOME.length), RFB_WELCOME)
    },

    async 'a coterm gets a pass to a running VM alone, and revoking is safe to repeat'(bench) {
      const { passes } = bench.driver
      const name = `berth-check-${randomBytes(6).toString('hex')}`
      const grant = (to: MachineRef): ReturnType<typeof passes.grant> =>
        passes.grant(to, 'graphical', name, new Date(Date.now() + PASS_LIFETIME_MS))
      const machine = await bench.scratch.running()
      const problems = await passes.problems()
      await bench.unlessLimited('coterm', () => assertFault('A pass', grant(machine), 'refused'))
      if (problems.length > 0) throw new NotRun(`Only a coterm needs it. ${problems.join(' ')}`)

      bench.leftovers.add(`the node's user ${name}`, () => passes.revoke(name))
      await assertFault("A pass to another's VM", grant(refTo(machine.vmid)), 'wrong_machine')
      await passes.revoke(name)
      assertLike('The pass', await grant(machine), { vmid: machine.vmid, kind: 'graphical' })
      await passes.revoke(name)
      await passes.revoke(name)
      await assertStopped('A pass to a stopped VM', grant(await bench.scratch.stopped()))
    },

    async 'closing the driver ends its consoles'(bench) {
      const machine = await bench.scratch.running()
      const driver = bench.rig.connect()
      const open = await watchAll(bench, machine, driver).finally(() => driver.close())
      await allClosed(bench, open)
    },

    async 'consoles last until the VM stops, and a stopped VM has none'(bench) {
      const machine = await bench.scratch.running()
      const open = await watchAll(bench, machine)
      await bench.scratch.stopped()
      await allClosed(bench, open)
      for (const kind of open.keys()) {
        await assertStopped(`The ${kind} console`, bench.driver.consoles.open(machine, kind))
      }
    },
  },
}

async function watch(
  bench: Bench,
  machine: MachineRef,
  kind: ConsoleKind,
  driver?: Driver,
): Promise<Transcript> {
  try {
    return await bench.watch(machine, kind, driver)
  } catch (error) {
    if (!(error instanceof NoConsole) || error.reason === 'stopped') throw error
    if (error.reason === 'node_too_old') throw new Unsupported('serial_console', error.message)
    throw new NotRun(`It needs a template with such a console. ${error.message}`)
  }
}

/** Those that the VM has. */
async function watchAll(
  bench: Bench,
  machine: MachineRef,
  driver?: Driver,
): Promise<Map<ConsoleKind, Transcript>> {
  const open = new Map<ConsoleKind, Transcript>()
  for (const kind of ['serial', 'graphical'] as const) {
    try {
      open.set(kind, await watch(bench, machine, kind, driver))
    } catch (error) {
      if (!(error instanceof Unsupported || error instanceof NotRun)) throw error
    }
  }
  if (open.size === 0) throw new NotRun('It needs a template with a console.')
  return open
}

async function allClosed(bench: Bench, open: Map<ConsoleKind, Transcript>): Promise<void> {
  for (const [kind, transcript] of open) {
    await bench.until(`the ${kind} console to close`, () => Promise.resolve(transcript.isClosed))
  }
}
