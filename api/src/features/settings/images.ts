import type { FastifyInstance } from 'fastify'
import type { Database } from '../../database/database.ts'
import { found } from '../../http/refusals.ts'
import { type Image, IMAGES, readImage } from './store.ts'

/** Opened in a tab of its own, an SVG is a document. This keeps it as inert as an image. */
const POLICY =
  "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
const FOR_EVER = 'public, max-age=31536000, immutable'

export function imageUrl(image: Image, digest: string): string {
  return `/branding/${image}.svg?v=${digest}`
}

export function serveBrandImages(app: FastifyInstance, db: Database): void {
  for (const image of IMAGES) {
    app.get(`/branding/${image}.svg`, async (request, reply) => {
      reply.header('cache-control', 'no-store')
      const { svg, digest } = found(await readImage(db, image), image)
      if (request.url === imageUrl(image, digest)) reply.header('cache-control', FOR_EVER)
      return reply.header('content-security-policy', POLICY).type('image/svg+xml').send(svg)
    })
  }
}
