import { FitAddon } from '@xterm/addon-fit'
import { Terminal } from '@xterm/xterm'

/** Well below the largest message that the gateway takes. */
const PIECE_BYTES = 16 * 1024

export function draw(screen: HTMLElement, socket: WebSocket): void {
  const terminal = new Terminal({ fontFamily: 'ui-monospace, Menlo, Consolas, monospace' })
  const fit = new FitAddon()
  terminal.loadAddon(fit)
  terminal.open(screen)
  new ResizeObserver(() => fit.fit()).observe(screen)

  function send(...parts: (string | Uint8Array<ArrayBuffer>)[]): void {
    if (socket.readyState === WebSocket.OPEN) socket.send(new Blob(parts))
  }

  const sendSize = (): void => send(`1:${terminal.cols}:${terminal.rows}:`)
  terminal.onResize(sendSize)
  terminal.onData((text) => {
    const bytes = new TextEncoder().encode(text)
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const piece = bytes.subarray(at, at + PIECE_BYTES)
      send(`0:${piece.length}:`, piece)
    }
  })
  socket.addEventListener('open', sendSize)
  socket.addEventListener('message', ({ data }: MessageEvent<ArrayBuffer>) =>
    terminal.write(new Uint8Array(data)),
  )
  terminal.focus()
}
