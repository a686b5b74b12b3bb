import { type CurrentUser, GATEWAYS_META, MESSAGES_NAMESPACE } from '@berth/contracts'
import { matchPage, nameOf, type PageMatch } from '@berth/deploy'
import { BOOT_ELEMENT_ID, type BootData } from '@berth/sdk/boot'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { translationInto } from '../translations.ts'
import {
  type App,
  type FrontEnd,
  type HostApp,
  type RemoteApp,
  translationsOf,
} from './front-end.ts'
import { appName, commonHead } from './head.ts'
import { type Html, inlineJson, markup } from './html.ts'
import { DEFAULT_LANGUAGE, languageFor, untranslated } from './languages.ts'
import { HOST_NAMESPACES } from './locales.ts'
import type { WebOptions } from './options.ts'
import { allows, foldersElsewhere, pagesIn, pinOf, remotesFor } from './pins.ts'
import { preloadReplies } from './preload-replies.ts'
import { releaseId } from './release.ts'
import { sendHtml } from './security.ts'

interface Opened extends PageMatch {
  remote: RemoteApp
}

/** The one page of the panel, with all that its first render needs. */
export async function sendPage(
  request: FastifyRequest,
  reply: FastifyReply,
  frontEnd: FrontEnd,
  options: WebOptions,
): Promise<FastifyReply> {
  const host = await frontEnd.host()
  if (!host) {
    return reply
      .code(503)
      .header('cache-control', 'no-store')
      .send({ message: "Berth's front end is not built. Run `npm run build`." })
  }

  const [user, appearance] = await Promise.all([options.currentUser(request), options.appearance()])
  const previews = user?.root_admin ? await options.previews(request) : {}
  const remotes = remotesFor(user, await frontEnd.remotes(previews))
  const opened = openedBy(request, user, remotes)
  const locale = languageFor(host, user?.locale, request.headers['accept-language'])
  const boot: BootData = {
    ...appearance,
    user,
    remotes: remotes.map((remote) => pinOf(remote, user)),
    buildHash: host.manifest.hash,
    release: releaseId(host, remotes),
    locale,
    ...(await firstTranslations(locale, host, remotes, opened)),
    replies: opened ? await preloadReplies(request, opened, locale) : {},
  }

  const gateways = user ? await options.gateways(user) : []
  const scripts = host.manifest.main.map(
    (file) =>
      markup`<script defer src="${host.baseUrl}${file}"${integrity(host, file)}></script>\n`,
  )
  const preloads = user ? opened && routePreloads(opened) : preloadsOf(host, host.manifest.login)
  return sendHtml(
    reply,
    (nonce) => markup`<html lang="${locale.replaceAll('_', '-')}">
<head>
${commonHead(request, appearance, host)}
<meta name="${GATEWAYS_META}" content="${gateways.join(' ')}">
<title>${appName(appearance)}</title>
${scripts}${preloads}</head>
<body>
<noscript>${appName(appearance)} needs JavaScript. Turn it on, then reload this page.</noscript>
<div id="root"></div>
<script id="${BOOT_ELEMENT_ID}" type="application/json" nonce="${nonce}">${inlineJson(boot)}</script>
</body>
</html>
`,
    {
      devOrigins: [...frontEnd.devServers.values()],
      remoteFolders: foldersElsewhere(remotes),
      gateways,
    },
  )
}

function openedBy(
  request: FastifyRequest,
  user: CurrentUser | null,
  remotes: RemoteApp[],
): Opened | undefined {
  const [path = '/'] = request.url.split('?')
  const match = matchPage(remotes.flatMap(pagesIn), path)
  const remote = remotes.find((each) => nameOf(each) === match?.page.remote)
  return match && remote && allows(user, match.page) ? { ...match, remote } : undefined
}

async function firstTranslations(
  locale: string,
  host: HostApp,
  remotes: RemoteApp[],
  opened: Opened | undefined,
): Promise<Pick<BootData, 'translations' | 'fallbackTranslations'>> {
  const wanted = new Map<string, App>(HOST_NAMESPACES.map((namespace) => [namespace, host]))
  for (const remote of remotes) wanted.set(`${nameOf(remote)}.nav`, remote)
  if (opened) wanted.set(opened.page.remote, opened.remote)

  async function textsIn(language: string): Promise<BootData['translations']> {
    const entries = [...wanted].map(async ([namespace, app]) => {
      // A bad file costs its remote's texts, not the whole page.
      const texts = await translationsOf(app, language, namespace).catch(() => null)
      return [namespace, texts ?? {}] as const
    })
    return Object.fromEntries(await Promise.all(entries))
  }

  const translations = await textsIn(locale)
  if (locale === DEFAULT_LANGUAGE) return { translations }
  const messages = translationInto(locale)?.ofContracts
  if (messages) translations[MESSAGES_NAMESPACE] = messages
  const gaps = Object.entries(await textsIn(DEFAULT_LANGUAGE)).map(
    ([namespace, texts]) => [namespace, untranslated(texts, translations[namespace])] as const,
  )
  return { translations, fallbackTranslations: Object.fromEntries(gaps) }
}

function routePreloads({ remote, page }: Opened): Html[] {
  if (remote.problems.length > 0) return []
  const { entry, modules } = remote.manifest
  const files = page.routes.flatMap(({ module }) => (module && modules[module]) || [])
  return files.length === 0 ? [] : preloadsOf(remote, [...new Set([entry, ...files])])
}

function preloadsOf(app: App, files: readonly string[]): Html[] {
  if (app.live) return []
  return files.map(
    (file) =>
      markup`<link rel="preload" as="script" href="${app.baseUrl}${file}"${integrity(app, file)}>\n`,
  )
}

/** A preload is reused only if it has both attributes, like the script element that follows it. */
function integrity({ live, manifest }: App, file: string): Html {
  return markup` crossorigin="anonymous"${!live && markup` integrity="${manifest.files[file]}"`}`
}
