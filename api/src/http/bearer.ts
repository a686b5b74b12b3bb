import { createHash, timingSafeEqual } from 'node:crypto'
import type { FastifyRequest } from 'fastify'

export function bearerTokenIn({
  authorization = '',
}: FastifyRequest['headers']): string | undefined {
  return /^Bearer\s+(\S.*)$/i.exec(authorization)?.[1]
}

/** Hashes are of one length, so the comparison's time tells nothing about the secret. */
export function isSameSecret(offered: string, secret: string): boolean {
  const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(hashOf(offered), hashOf(secret))
}
