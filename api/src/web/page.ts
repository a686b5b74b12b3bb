import { GATEWAYS_META, getMailStatus, MESSAGES_NAMESPACE } from '@berth/contracts'
import { nameOf } from '@berth/deploy'
import { BOOT_ELEMENT_ID, type BootData } from '@berth/sdk/boot'
import { preload } from '@berth/sdk/declaration'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { translationInto } from '../translations.ts'
import { firstFiles, FORGOT_PASSWORD_PAGE } from './first-files.ts'
import {
  type App,
  type FrontEnd,
  type HostApp,
  type RemoteApp,
  translationsOf,
} from './front-end.ts'
import { appName, commonHead } from './head.ts'
import { inlineJson, markup } from './html.ts'
import { DEFAULT_LANGUAGE, languageFor, untranslated } from './languages.ts'
import { HOST_NAMESPACES } from './locales.ts'
import { type Opened, openedBy } from './opened.ts'
import type { WebOptions } from './options.ts'
import { foldersElsewhere, pinOf, remotesFor } from './pins.ts'
import { type FirstReplies, preloadReplies } from './preload-replies.ts'
import { releaseId } from './release.ts'
import { sendHtml } from './security.ts'

const NO_PARAMETERS = { params: {}, search: new URLSearchParams() }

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
  const [path = '/'] = request.url.split('?')
  const opened = openedBy(request.url, user, remotes)
  const locale = languageFor(host, user?.locale, request.headers['accept-language'])
  const boot: BootData = {
    ...appearance,
    user,
    remotes: remotes.map((remote) => pinOf(remote, user)),
    buildHash: host.manifest.hash,
    release: releaseId(host, remotes),
    locale,
    ...(await firstTranslations(locale, host, remotes, opened)),
    ...(await firstReplies(request, path, opened, locale)),
  }

  const gateways = user ? await options.gateways(user) : []
  const files = firstFiles(host, { path, isSignedIn: user !== null, opened })
  return sendHtml(
    reply,
    (nonce) => markup`<html lang="${locale.replaceAll('_', '-')}">
<head>
${commonHead(request, appearance, host)}
<meta name="${GATEWAYS_META}" content="${gateways.join(' ')}">
<title>${appName(appearance)}</title>
${files}</head>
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

function firstReplies(
  request: FastifyRequest,
  path: string,
  opened: Opened | undefined,
  locale: string,
): Promise<FirstReplies> {
  const own = path === FORGOT_PASSWORD_PAGE ? [preload(getMailStatus)] : []
  const preloads = opened?.page.routes.flatMap((route) => route.preload ?? []) ?? own
  return preloadReplies(request, preloads, opened ?? NO_PARAMETERS, locale)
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
