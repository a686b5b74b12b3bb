import { type Html, markup } from '../html.ts'
import { contentsOf, type Entry, type Part } from './contents.ts'
import { README_URL, readManualPage, renderManualPage, slugOf } from './manual.ts'
import { type DocsPage, navLink } from './page.ts'
import { REFERENCE_URL } from './reference/pages.ts'

export const CONTENTS_URL = '/docs'

/** Released addresses whose pages have been merged into others. */
export const MOVED = new Map([
  ['/docs/admin-remotes', '/docs/releasing#the-remotes-page'],
  ['/docs/bandwidth', '/docs/servers#bandwidth'],
  ['/docs/consoles', '/docs/servers#consoles'],
  ['/docs/mail', '/docs/operations#mail'],
  ['/docs/plans', '/docs/admin-servers#plans'],
])

export async function manualPageAt(url: string, root: string): Promise<DocsPage | null> {
  const readme = await readManualPage(root, README_URL)
  const parts = readme ? contentsOf(readme) : []
  const nav = navigation(parts, url)
  if (url === CONTENTS_URL) return { title: 'Manual', nav, main: contents(parts) }

  const page = await readManualPage(root, url)
  if (!page) return null
  return { title: page.title, nav, main: markup`${renderManualPage(page)}${onward(parts, url)}` }
}

function contents(parts: Part[]): Html {
  const row = ({ url, title, topic }: Entry): Html =>
    markup`<li><a href="${url}">${title}</a> <span>${topic}</span></li>`
  const sections = parts.map(
    ({ reader, entries }) =>
      markup`<h2 id="${slugOf(reader)}">${reader}</h2><ol class="contents">${entries.map(row)}</ol>`,
  )
  return markup`<h1>Manual</h1>
<p>Each reader's pages are in reading order: start with the first, and look the rest up as you need them.</p>
${sections}`
}

/** Only the part that is being read is unfolded. */
function navigation(parts: Part[], current: string): Html {
  const link = (url: string, title: string): Html => navLink(url, title, url === current)
  const folds = parts.map(({ reader, entries }) => {
    const isOpen = entries.some(({ url }) => url === current)
    const links = entries.map(({ url, title }) => link(url, title))
    return markup`<details${isOpen && markup` open`}><summary>${reader}</summary><ul>${links}</ul></details>`
  })
  return markup`<div class="manual"><ul>${link(CONTENTS_URL, 'Contents')}</ul>${folds}
<ul>${link(REFERENCE_URL, 'API reference')}${link(README_URL, 'About Berth')}</ul></div>`
}

function onward(parts: Part[], current: string): Html | undefined {
  const next = parts
    .flatMap(({ entries }) => entries.filter((_, index) => entries[index - 1]?.url === current))
    .at(0)
  return next && markup`<p class="onward">Next: <a href="${next.url}">${next.title}</a></p>`
}
