import { randomBytes } from 'node:crypto'
import helmet from '@fastify/helmet'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { sendCompressed } from './compressed.ts'
import type { Html } from './html.ts'

const NOTHING_ALLOWED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"

export async function registerSecurityHeaders(
  app: FastifyInstance,
  publicUrl: URL | null,
): Promise<void> {
  const secure = publicUrl?.protocol === 'https:'
  await app.register(helmet, {
    contentSecurityPolicy: false,
    xFrameOptions: { action: 'deny' },
    referrerPolicy: { policy: 'same-origin' },
    // Browsers ignore these three over plain HTTP, and log an error for some.
    strictTransportSecurity: secure && { includeSubDomains: false },
    crossOriginOpenerPolicy: secure,
    originAgentCluster: secure,
  })
  app.addHook('onRequest', (_request, reply, done) => {
    reply.header('content-security-policy', NOTHING_ALLOWED)
    done()
  })
}

/** What a page may reach besides the panel. */
interface Allowed {
  devOrigins?: readonly string[]
  /** Each a version's own folder: the rest of that origin may hold anyone's files. */
  remoteFolders?: readonly string[]
  gateways?: readonly string[]
}

/** Sends a page that may run scripts from our own files only, and styles that carry its nonce. */
export async function sendHtml(
  reply: FastifyReply,
  render: (nonce: string) => Html,
  { devOrigins = [], remoteFolders = [], gateways = [] }: Allowed = {},
): Promise<FastifyReply> {
  const nonce = randomBytes(16).toString('base64')
  const ours = ["'self'", ...devOrigins, ...remoteFolders].join(' ')
  const hotReload = devOrigins.map((origin) => origin.replace(/^http/, 'ws'))
  const policy = [
    NOTHING_ALLOWED,
    `script-src ${ours}`,
    `style-src 'self' 'nonce-${nonce}'`,
    `connect-src ${[ours, ...hotReload, ...gateways].join(' ')}`,
    // A development server's overlay colours its errors with style attributes.
    ...(devOrigins.length > 0 ? ["style-src-attr 'unsafe-inline'"] : []),
    `font-src ${ours}`,
    "img-src 'self' data:",
    "form-action 'self'",
  ]
  reply
    .header('content-security-policy', policy.join('; '))
    .header('cache-control', 'no-store')
    .type('text/html; charset=utf-8')
  const page = `<!doctype html>\n${render(nonce).markup}`
  return mayProbe(reply.request) ? reply.send(page) : sendCompressed(reply, page)
}

/**
 * A page repeats its search string beside the user's data. If another site chooses that string,
 * the compressed size tells it whether a guess is in the data (BREACH).
 */
function mayProbe({ url, headers }: FastifyRequest): boolean {
  return url.includes('?') && !['none', 'same-origin'].includes(String(headers['sec-fetch-site']))
}
