import { type Branding, DEFAULT_APP_NAME, type SiteConfiguration } from '@berth/contracts'
import type { FastifyRequest } from 'fastify'
import type { HostApp } from './front-end.ts'
import { type Html, markup } from './html.ts'

interface Appearance {
  branding: Branding
  site: SiteConfiguration
}

export function appName({ branding, site }: Appearance): string {
  return branding.app_name || site.name || DEFAULT_APP_NAME
}

/** What the panel and its documentation both have in their `<head>`. */
export function commonHead(
  request: FastifyRequest,
  { branding, site }: Appearance,
  host: HostApp | null,
): Html {
  const usual = `data:image/svg+xml,${encodeURIComponent(host?.manifest.favicon ?? '')}`
  // The shell goes back to `data-default` when an admin resets the favicon.
  const favicon = branding.favicon_url
    ? markup`href="${branding.favicon_url}" data-default="${usual}"`
    : markup`href="${usual}"`
  // The browser paints the chosen theme's background before any script has run.
  const chosen = /(?:^|;\s*)berth_theme=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? site.theme
  const scheme = chosen === 'light' || chosen === 'dark' ? chosen : 'light dark'
  return markup`<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="${scheme}">
<link rel="icon" type="image/svg+xml" ${favicon}>`
}
