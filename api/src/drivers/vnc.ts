/** The opening of RFB 3.8 (RFC 6143), played once towards the node and once towards the viewer. */
import { createCipheriv } from 'node:crypto'
import type { OpenConsole } from './consoles.ts'
import { DriverError } from './driver.ts'
import { readBytes } from './read-bytes.ts'

type Link = Omit<OpenConsole, 'resize'>

const VERSION = Buffer.from('RFB 003.008\n')
const NO_AUTHENTICATION = 1
const VNC_AUTHENTICATION = 2
const SUCCESS = Buffer.alloc(4)

/** What the viewer must say, and what it then hears. noVNC stalls if it hears anything early. */
const GREETING = [
  { awaited: VERSION, reply: Buffer.of(1, NO_AUTHENTICATION) },
  { awaited: Buffer.of(NO_AUTHENTICATION), reply: SUCCESS },
]

export async function loggedInDisplay(socket: Link, password: string): Promise<OpenConsole> {
  await authenticate(socket, password)
  socket.output.push(VERSION)

  const turns = [...GREETING]
  let heard = Buffer.alloc(0)
  return {
    output: socket.output,
    async write(bytes): Promise<void> {
      heard = Buffer.concat([heard, bytes])
      for (let turn = turns[0]; turn; turn = turns[0]) {
        const { awaited, reply } = turn
        if (heard.length < awaited.length) return
        if (!heard.subarray(0, awaited.length).equals(awaited)) return socket.close()
        heard = heard.subarray(awaited.length)
        socket.output.push(reply)
        turns.shift()
      }
      const forNode = heard
      heard = Buffer.alloc(0)
      await socket.write(forNode)
    },
    resize: () => Promise.resolve(),
    close: () => socket.close(),
  }
}

/** DES under the password's first 8 bytes, each with its bits mirrored. */
export function answerChallenge(challenge: Buffer, password: string): Buffer {
  const key = Buffer.alloc(8)
  key.write(password, 'latin1')
  const mirrored = key.map(mirror)
  // OpenSSL 3 has dropped single DES, but triple DES with three equal keys is the same cipher.
  const cipher = createCipheriv('des-ede3-ecb', Buffer.concat([mirrored, mirrored, mirrored]), null)
  return cipher.setAutoPadding(false).update(challenge)
}

async function authenticate(socket: Link, password: string): Promise<void> {
  async function read(length: number): Promise<Buffer> {
    const bytes = await readBytes(socket.output, length)
    if (bytes === null) throw new DriverError('unreachable', 'The VNC server hung up.')
    return bytes
  }

  if (!(await read(VERSION.length)).equals(VERSION)) throw refused('does not speak RFB 3.8')
  await socket.write(VERSION)
  const count = (await read(1)).readUInt8()
  if (count === 0 || !(await read(count)).includes(VNC_AUTHENTICATION)) {
    throw refused('does not offer VNC authentication')
  }
  await socket.write(Buffer.of(VNC_AUTHENTICATION))
  await socket.write(answerChallenge(await read(16), password))
  if (!(await read(SUCCESS.length)).equals(SUCCESS)) throw refused('refused the password')
}

function refused(problem: string): DriverError {
  return new DriverError('refused', `The VNC server ${problem}.`)
}

function mirror(byte: number): number {
  let mirrored = 0
  for (let bit = 0; bit < 8; bit++) mirrored = (mirrored << 1) | ((byte >> bit) & 1)
  return mirrored
}
