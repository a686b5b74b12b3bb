import { NoConsole, type OpenConsole } from '../consoles.ts'
import { readBytes } from '../read-bytes.ts'
import type { ConsoleSocket } from './console-socket.ts'

/** Speaks to termproxy, which wants its input framed and sends its output bare. */
export async function serialConsole(
  socket: ConsoleSocket,
  { user, ticket }: { user: string; ticket: string },
): Promise<OpenConsole> {
  await socket.send(`${user}:${ticket}\n`)
  // It gives no reason, and the API does not tell qemu-server's version.
  if ((await readBytes(socket.output, 2))?.toString() !== 'OK') {
    throw new NoConsole(
      'node_too_old',
      'The terminal refused the API token. It takes one from qemu-server 8.4.7 and 9.1.7 on.',
    )
  }
  socket.keepAlive('2')
  return {
    output: socket.output,
    write: (bytes) =>
      socket.sendInPieces(bytes, (piece) =>
        Buffer.concat([Buffer.from(`0:${piece.length}:`), piece]),
      ),
    resize: (columns, rows) => socket.send(`1:${columns}:${rows}:`),
    close: () => socket.close(),
  }
}
