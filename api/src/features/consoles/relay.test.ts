import { once } from 'node:events'
import { Readable } from 'node:stream'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebSocket, WebSocketServer } from 'ws'
import { relay } from './relay.ts'

const PIECE = Buffer.alloc(64 * 1024)
const PIECES = 1000

/** A browser and a console that has 64 MB to show, with the relay between them. */
async function joined({ keepaliveMs = 60_000, autoPong = true, pieces = PIECES } = {}) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const browser = new WebSocket(`ws://127.0.0.1:${server.address().port}`, { autoPong })
  const [[viewer]] = await Promise.all([once(server, 'connection'), once(browser, 'open')])
  onTestFinished(() => {
    browser.terminate()
    viewer.terminate()
    server.close()
  })
  const node = { shown: 0, received: 0, drain: () => {} }
  const drained = new Promise<void>((resolve) => (node.drain = resolve))
  const output = new Readable({
    read() {
      if (node.shown === pieces) return
      node.shown++
      this.push(PIECE)
    },
  })
  const write = (bytes: Buffer) => {
    node.received += bytes.length
    return drained
  }
  const console = { output, write, resize: () => drained, close: () => void output.destroy() }
  return { browser, viewer, node, start: () => relay(viewer, console, keepaliveMs) }
}

test('a browser that does not read holds the console back, and then misses nothing', async () => {
  const { browser, viewer, node, start } = await joined()
  let received = 0
  browser.on('message', (bytes: Buffer, isBinary) => isBinary && (received += bytes.length))
  browser.pause()
  void start()
  await vi.waitUntil(() => viewer.bufferedAmount > 0)
  for (let turn = 0; turn < PIECES; turn++) await nextTurn()
  expect(viewer.bufferedAmount).toBeLessThan(4 * PIECE.length)
  expect(node.shown).toBeLessThan(PIECES)

  browser.resume()
  await expect.poll(() => received).toBe(PIECES * PIECE.length)
})

test('a console that does not read holds the browser back, and then misses nothing', async () => {
  const { browser, node, start } = await joined({ pieces: 0 })
  void start()
  for (let piece = 0; piece < 100; piece++) browser.send(PIECE)
  await expect.poll(() => node.received).toBeGreaterThan(0)
  for (let turn = 0; turn < PIECES; turn++) await nextTurn()
  expect(node.received).toBeLessThan(4 * PIECE.length)

  node.drain()
  await expect.poll(() => node.received).toBe(100 * PIECE.length)
})

test('a browser that answers no ping loses its console', async () => {
  const { viewer, start } = await joined({ keepaliveMs: 10, autoPong: false, pieces: 0 })
  await start()
  expect(viewer.readyState).toBe(WebSocket.CLOSED)
})
