/** The way into a guest that needs nothing but the driver: its serial console. */

import { randomInt } from 'node:crypto'
import type { Driver } from '../driver.ts'
import type { GuestAccess, GuestSession } from './rig.ts'
import { Transcript } from './transcript.ts'
import { gaveUpOn, lookFor } from './waiting.ts'

const NOTE_FILE = 'berth-check'
const REPLY_PATIENCE_MS = 30_000
/** A guest that has booted says nothing until it is asked. */
const NUDGE_MS = 3000

export function serialGuest(driver: Driver, bootMs: number, signal: AbortSignal): GuestAccess {
  return {
    async signIn(machine, user, password) {
      const serial = new Transcript(await driver.consoles.open(machine, 'serial'), signal)
      try {
        let obstacle: string | null = null
        // The prompt may come before cloud-init has set the password.
        const attempt = async (): Promise<boolean> => {
          obstacle = await obstacleToSigningIn(serial, user, password)
          return obstacle === null
        }
        if (await lookFor(attempt, bootMs, signal)) return sessionOn(serial)
        throw gaveUpOn(`${user} to sign in on the serial console: ${obstacle}`, bootMs)
      } catch (error) {
        serial.console.close()
        throw error
      }
    },
  }
}

/** Leaves whatever shell the console was in. */
export async function reachLoginPrompt(serial: Transcript): Promise<boolean> {
  await serial.type('\r')
  const prompt = await serial.match(/login: |[$#] /, NUDGE_MS)
  if (prompt === null || prompt[0] === 'login: ') return prompt !== null
  await serial.type('exit\r')
  return (await serial.match(/login: /, NUDGE_MS)) !== null
}

async function obstacleToSigningIn(
  serial: Transcript,
  user: string,
  password: string,
): Promise<string | null> {
  if (!(await reachLoginPrompt(serial))) {
    return `it shows no login prompt${serial.lastLine && `, but "${serial.lastLine}"`}`
  }
  await serial.type(`${user}\r`)
  if (!(await serial.match(/Password: ?/, REPLY_PATIENCE_MS))) return 'it asks for no password'
  await serial.type(`${password}\r`)
  const answer = await serial.match(/Login incorrect|[$#] /, REPLY_PATIENCE_MS)
  if (answer?.[0] === 'Login incorrect') return 'the guest refuses the password'
  return answer && (await runs(serial)) ? null : 'no shell starts'
}

function sessionOn(serial: Transcript): GuestSession {
  return {
    async writeNote(note) {
      if (await runs(serial, `echo note=${note} > ${NOTE_FILE}`, 'sync')) return
      throw gaveUpOn('the guest to write a file', REPLY_PATIENCE_MS)
    },
    async readNote() {
      await serial.type(`cat ${NOTE_FILE}\r`)
      const answer = await serial.match(/note=(\w+)\s|No such file/, REPLY_PATIENCE_MS)
      if (!answer) throw gaveUpOn('the guest to read a file', REPLY_PATIENCE_MS)
      return answer[1] ?? null
    },
    close: () => serial.console.close(),
  }
}

/** Only a shell takes the quotes off, so the echo of what is typed cannot pass for the answer. */
async function runs(serial: Transcript, ...commands: string[]): Promise<boolean> {
  const token = randomInt(1e9)
  await serial.type([...commands, `echo done "${token}"`, ''].join('\r'))
  return (await serial.match(new RegExp(`done ${token}`), REPLY_PATIENCE_MS)) !== null
}
