import type { Readable } from 'node:stream'
import { Client } from 'undici'
import { onTestFinished } from 'vitest'
import { openVerifiedSocket } from '../../drivers/proxmox/tls.ts'
import type { SimulatedNode } from '../index.ts'
import { connectionTo } from './index.ts'

/** Sends requests as they are given, so it can make the mistakes that the driver avoids. */
export function bareClient(node: SimulatedNode) {
  const client = new Client(`https://${node.host}:${node.port}`, {
    connect: (_, done) => {
      openVerifiedSocket(connectionTo(node), new AbortController().signal).then(
        (socket) => done(null, socket),
        (error) => done(error, null),
      )
    },
  })
  onTestFinished(() => client.destroy())

  async function send(
    method: string,
    path: string,
    body?: string | Readable,
    secret = node.secret,
  ) {
    const headers = { authorization: `PVEAPIToken=${node.tokenId}=${secret}` }
    const response = await client.request({ method, path: `/api2/json${path}`, headers, body })
    const text = await response.body.text()
    return {
      status: response.statusCode,
      reason: response.statusText,
      body: text && JSON.parse(text),
    }
  }
  /** On a node whose tasks take no time. */
  async function exitStatusOf(method: string, path: string, body?: string) {
    const upid = (await send(method, path, body)).body.data
    return (await send('GET', `/nodes/${node.nodeName}/tasks/${upid}/status`)).body.data.exitstatus
  }
  return { send, exitStatusOf }
}
