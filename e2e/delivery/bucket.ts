import { once } from 'node:events'
import { createServer, type IncomingMessage, request } from 'node:http'
import type { AddressInfo } from 'node:net'
import { pipeline } from 'node:stream'
import { type BucketStore, newBucketStore } from '../../scripts/lib/seaweedfs.ts'
import { test as base } from '../support/index.ts'

/** A store in SeaweedFS, which other tests share, behind a line that this test may cut. */
interface Store extends Omit<BucketStore, 'close'> {
  /** Drops the connection of each request that matches. */
  cut(matches: (request: IncomingMessage) => boolean): void
}

export const test = base.extend<{ store: Store }>({
  store: async ({ browserName: _ }, provide) => {
    const store = await newBucketStore()
    const server = store.writer.BERTH_S3_ENDPOINT
    let isCut = (_request: IncomingMessage) => false
    const line = createServer((incoming, outgoing) => {
      if (isCut(incoming)) return outgoing.destroy()
      const { url: path, method, headers } = incoming
      const onward = request(server, { path, method, headers }, (reply) => {
        pipeline(reply, outgoing.writeHead(reply.statusCode!, reply.headers), () => {})
      })
      pipeline(incoming, onward, (error) => error && outgoing.destroy())
    })
    await once(line.listen(0, '127.0.0.1'), 'listening')
    const BERTH_S3_ENDPOINT = `http://127.0.0.1:${(line.address() as AddressInfo).port}`
    await provide({
      writer: { ...store.writer, BERTH_S3_ENDPOINT },
      reader: { ...store.reader, BERTH_S3_ENDPOINT },
      url: store.url.replace(server, BERTH_S3_ENDPOINT),
      cut: (matches) => (isCut = matches),
    })
    line.close().closeAllConnections()
    store.close()
  },
})
