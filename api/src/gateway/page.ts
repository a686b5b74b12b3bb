/** The gateway's own page, for callers that send a browser to `/?type=…&token=…`. */
import { join } from 'node:path'
import fastifyStatic from '@fastify/static'
import type { FastifyInstance } from 'fastify'
import { readViewerToken } from '../features/coterms/viewer-token.ts'
import { type Html, markup } from '../web/html.ts'
import { packageRoot } from '../web/package-root.ts'
import type { GatewayConfig } from './config.ts'

export const TOKEN_COOKIE = 'token'
const COOKIE_SECONDS = 30

const HEADERS = {
  // xterm.js writes style elements.
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; connect-src 'self'; base-uri 'none'; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

export async function servePage(app: FastifyInstance, config: GatewayConfig): Promise<void> {
  await app.register(fastifyStatic, {
    root: join(packageRoot, 'api', 'dist', 'viewer'),
    prefix: '/viewer/',
  })

  app.get<{ Querystring: { token?: unknown } }>('/', async ({ query: { token } }, reply) => {
    reply.headers(HEADERS)
    if (typeof token !== 'string' || token === '') {
      return reply.code(401).send('This is a console gateway. Open a console from your panel.')
    }
    const claims = await readViewerToken(config.token, token)
    if (typeof claims === 'string') {
      return reply.code(400).send(`This link is ${claims}. Open the console again from your panel.`)
    }
    return reply
      .setCookie(TOKEN_COOKIE, token, {
        maxAge: COOKIE_SECONDS,
        httpOnly: true,
        sameSite: 'strict',
        secure: config.tls !== null,
      })
      .type('text/html; charset=utf-8')
      .send(`<!doctype html>\n${page(claims.console_type).markup}`)
  })
}

function page(type: string): Html {
  return markup`<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/viewer/main.css">
<title>Console</title>
<script type="module" src="/viewer/main.js"></script>
</head>
<body>
<header tabindex="-1">
<h1>Console</h1>
<p role="status">Connecting…</p>
<small>Shift+Esc leaves it</small>
<button type="button" hidden>Ctrl+Alt+Del</button>
</header>
<main data-type="${type}"></main>
</body>
</html>
`
}
