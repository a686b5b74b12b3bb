/** A VNC server as QEMU runs one: RFB 3.8 (RFC 6143) with VNC authentication. */
import { randomBytes } from 'node:crypto'
import { answerChallenge } from '../../drivers/vnc.ts'
import { Display, HEIGHT, NATIVE_FORMAT, WIDTH } from './display.ts'
import { Keyboard } from './keyboard.ts'
import type { Tty } from './tty.ts'
import { u16, u32, type Wire } from './wire.ts'

const VERSION = 'RFB 003.008\n'
const VNC_AUTHENTICATION = 2
const NAME = 'QEMU (simulated)'

const MESSAGE = {
  setPixelFormat: 0,
  setEncodings: 2,
  requestUpdate: 3,
  key: 4,
  pointer: 5,
  cutText: 6,
  qemuKey: 255,
}

export async function serveRfb(wire: Wire, tty: Tty, password: string): Promise<void> {
  if (!(await authenticate(wire, password))) return
  // Whether to share the screen: it always is.
  await wire.read(1)
  wire.send(u16(WIDTH, HEIGHT), NATIVE_FORMAT, u32(NAME.length), NAME)

  const display = new Display(wire, tty.screen)
  const keyboard = new Keyboard(tty)
  wire.onClose(tty.onOutput(() => display.refresh()))

  for (;;) {
    switch ((await wire.read(1)).readUInt8()) {
      case MESSAGE.setPixelFormat:
        display.setFormat((await wire.read(19)).subarray(3))
        break
      case MESSAGE.setEncodings: {
        const count = (await wire.read(3)).readUInt16BE(1)
        const list = await wire.read(count * 4)
        display.setEncodings(Array.from({ length: count }, (_, at) => list.readInt32BE(at * 4)))
        break
      }
      case MESSAGE.requestUpdate:
        display.request({ isIncremental: (await wire.read(9))[0] !== 0 })
        break
      case MESSAGE.key: {
        const event = await wire.read(7)
        keyboard.handle(event.readUInt32BE(3), event[0] !== 0, false)
        break
      }
      case MESSAGE.qemuKey: {
        const event = await wire.read(11)
        keyboard.handle(event.readUInt32BE(3), event.readUInt16BE(1) !== 0, true)
        break
      }
      case MESSAGE.pointer:
        await wire.read(5)
        break
      case MESSAGE.cutText:
        await wire.read((await wire.read(7)).readUInt32BE(3))
        break
      default:
        return
    }
  }
}

async function authenticate(wire: Wire, password: string): Promise<boolean> {
  wire.send(VERSION)
  if ((await wire.read(VERSION.length)).toString() !== VERSION) return false
  wire.send(Buffer.of(1, VNC_AUTHENTICATION))
  if ((await wire.read(1))[0] !== VNC_AUTHENTICATION) return false
  const challenge = randomBytes(16)
  wire.send(challenge)
  const isRight = (await wire.read(16)).equals(answerChallenge(challenge, password))
  const failure = 'Authentication failed'
  if (isRight) wire.send(u32(0))
  else wire.send(u32(1), u32(failure.length), failure)
  return isRight
}
