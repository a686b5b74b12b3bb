import { promisify } from 'node:util'
import { brotliCompress, constants, gzip } from 'node:zlib'
import type { FastifyReply } from 'fastify'

/** For a text that is made per request: the higher levels take many times as long. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } }

/** Browsers offer Brotli only over HTTPS and on this machine. */
const ENCODERS = {
  br: (text: string) => promisify(brotliCompress)(text, BROTLI),
  gzip: (text: string) => promisify(gzip)(text),
}

export async function sendCompressed(reply: FastifyReply, text: string): Promise<FastifyReply> {
  const offered = String(reply.request.headers['accept-encoding']).split(/\s*,\s*/)
  const [encoding, encode] = Object.entries(ENCODERS).find(([name]) => offered.includes(name)) ?? []
  reply.header('vary', 'accept-encoding')
  if (!encode) return reply.send(text)
  return reply.header('content-encoding', encoding).send(await encode(text))
}
