import { STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { LIMITS, noteRefusal } from '../limits.ts'

/** Answers what never became a request, in the form of every other refusal. */
export function refuseConnection(error: Error & { code?: string }, socket: Duplex): void {
  if (socket.writable && error.code !== 'ECONNRESET') {
    const [status, message] = causeOf(error.code)
    const body = JSON.stringify({ message, code: 'bad_request' })
    const head = [
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
      'content-type: application/json',
      `content-length: ${body.length}`,
      'connection: close',
    ]
    socket.write([...head, '', body].join('\r\n'))
  }
  socket.destroy()
}

function causeOf(code: string | undefined): [status: number, message: string] {
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT') return [408, 'The request took too long to arrive.']
  if (code !== 'HPE_HEADER_OVERFLOW') return [400, 'This is not a valid HTTP request.']
  noteRefusal('head')
  return [431, `The URL and the headers are larger than the limit of ${LIMITS.head / 1024} KiB.`]
}
