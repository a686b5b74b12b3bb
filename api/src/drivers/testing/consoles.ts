import { once } from 'node:events'
import { onTestFinished, vi } from 'vitest'
import type { ConsoleKind } from '../consoles.ts'
import type { Driver, MachineRef } from '../driver.ts'

export { RFB_OPENING } from '../conformance/areas/consoles.ts'

/** An open console, whose output is collected a byte to a character. */
export async function watched(driver: Driver, machine: MachineRef, kind: ConsoleKind) {
  const console = await driver.consoles.open(machine, kind)
  onTestFinished(() => console.close())
  let output = ''
  console.output.on('data', (bytes) => (output += bytes.toString('latin1'))).resume()
  return {
    ...console,
    closed: once(console.output, 'close').catch(() => {}),
    type: (text: string) => console.write(Buffer.from(text)),
    /** Waits for the text, and gives all output since the last call. */
    async shows(text: string) {
      await vi.waitUntil(() => output.includes(text), { interval: 5, timeout: 30_000 })
      const shown = output
      output = ''
      return shown
    },
  }
}

export function keyEvent(keysym: number, isDown: boolean) {
  return Buffer.of(4, Number(isDown), 0, 0, 0, 0, keysym >> 8, keysym)
}
