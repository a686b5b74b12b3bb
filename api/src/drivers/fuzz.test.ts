import { withoutSecrets } from '@berth/deploy/secrets'
import { Readable } from 'node:stream'
import { fuzz } from '@berth/contracts/fuzz'
import { expect } from 'vitest'
import { DriverError } from './driver.ts'
import { loggedInDisplay } from './vnc.ts'

const SERVER = `RFB 003.008\n\x02\x01\x02${'c'.repeat(16)}\0\0\0\0`
const VIEWER = 'RFB 003.008\n\x01'

/** In pieces of 1 to 7 bytes, as a network may cut them. */
function piecesOf(text: string) {
  const pieces = text.match(new RegExp(`[^]{1,${(text.length % 7) + 1}}`, 'g')) ?? []
  return pieces.map((piece) => Buffer.from(piece, 'latin1'))
}

function linkTo(output: Readable) {
  const link = { output, sent: '', isClosed: false }
  return Object.assign(link, {
    write: async (bytes: Buffer) => void (link.sent += bytes.toString('latin1')),
    close: () => void (link.isClosed = true),
  })
}

fuzz({
  "a VNC server's opening": {
    samples: [SERVER],
    async read(text) {
      const output = Readable.from(piecesOf(text), { objectMode: false }).on('error', () => {})
      const link = linkTo(output)
      await loggedInDisplay(link, 'password')
      return link.sent
    },
    check: (sent) => expect(sent).toMatch(/^RFB 003\.008\n[^]{17}$/),
    refusal: DriverError,
  },
  "a VNC viewer's opening": {
    samples: [`${VIEWER}\x01key events`],
    async read(text) {
      const link = linkTo(new Readable({ read() {} }))
      link.output.push(SERVER, 'latin1')
      const display = await loggedInDisplay(link, 'password')
      link.sent = ''
      for (const piece of piecesOf(text)) if (!link.isClosed) await display.write(piece)
      return link.sent
    },
    check(forwarded, text) {
      const said = Buffer.from(text, 'latin1').toString('latin1')
      expect(forwarded).toBe(said.startsWith(VIEWER) ? said.slice(VIEWER.length) : '')
    },
  },
  "a line of a task's log": {
    samples: ['run --password x token="y" https://me:z@example.com/a?sig=1 Bearer w'],
    read: withoutSecrets,
    check: (line) => expect(line).not.toMatch(/(--password|Bearer) (?!\[hidden\])\S/),
  },
})
