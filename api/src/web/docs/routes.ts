import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import type { FrontEnd } from '../front-end.ts'
import { appName, commonHead } from '../head.ts'
import { markup } from '../html.ts'
import { originOf } from '../openapi/routes.ts'
import type { WebOptions } from '../options.ts'
import { sendHtml } from '../security.ts'
import { CONTENTS_URL, MOVED, manualPageAt } from './manual-pages.ts'
import { IMAGE } from './manual.ts'
import { referenceOf } from './reference/index.ts'
import { REFERENCE_STYLES } from './reference/styles.ts'
import { DOCS_STYLES } from './styles.ts'

const SCRIPT_URL = '/docs/reference.js'

export function registerDocs(app: FastifyInstance, frontEnd: FrontEnd, options: WebOptions): void {
  const referenceAt = referenceOf(options)

  async function sendDocs(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const [url = ''] = request.url.replace(/(?<!\/)\/+(?=\?|$)/, '').split('?')
    if (IMAGE.test(url.slice(1))) {
      return reply.sendFile(url, frontEnd.root, { immutable: false, maxAge: 0 })
    }
    const moved = MOVED.get(url)
    if (moved) return reply.redirect(moved, 308)

    const reference = await referenceAt(url, originOf(request, options))
    const page = reference ?? (await manualPageAt(url, frontEnd.root))
    if (!page) {
      reply.callNotFound()
      return reply
    }

    const [appearance, host] = await Promise.all([options.appearance(), frontEnd.host()])
    return sendHtml(
      reply,
      (nonce) => markup`<html lang="en">
<head>
${commonHead(request, appearance, host)}
<title>${page.title} · ${appName(appearance)}</title>
<style nonce="${nonce}">${DOCS_STYLES}${reference && REFERENCE_STYLES}</style>
${reference && markup`<script type="module" src="${SCRIPT_URL}"></script>`}
</head>
<body>
<header><a class="home" href="${CONTENTS_URL}">Documentation</a><a href="/">Back to ${appName(appearance)}</a></header>
<div class="columns">
<nav aria-label="Documentation">${page.nav}</nav>
<main>${page.main}</main>
</div>
</body>
</html>
`,
    )
  }

  app.get('/docs', sendDocs)
  app.get('/docs/*', sendDocs)
  app.get(SCRIPT_URL, async (_request, reply) => {
    const { default: script } = await import('./reference/script.macro.ts')
    return reply.type('text/javascript').header('cache-control', 'no-store').send(script)
  })
}
