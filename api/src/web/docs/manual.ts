import { readdir, readFile } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { Marked, Renderer } from 'marked'
import { Html, markup } from '../html.ts'

export interface ManualPage {
  title: string
  /** Relative to the package's root. */
  file: string
  markdown: string
}

export const README_URL = '/docs/about'
export const IMAGE = /^docs\/(\w[\w-]*\/)*\w[\w.-]*\.(png|jpg|webp|svg)$/

/** The README, or one of docs/*.md. Only a listed file is opened, whatever the address holds. */
export async function readManualPage(root: string, url: string): Promise<ManualPage | null> {
  const files = await readdir(root)
  if (files.includes('docs')) {
    files.push(...(await readdir(join(root, 'docs'))).map((name) => `docs/${name}`))
  }
  const file = files.find((name) => urlOf(name) === url)
  if (file === undefined) return null

  const markdown = await readFile(join(root, file), 'utf8')
  const title = file === 'README.md' ? 'About Berth' : (/^# (.+)/m.exec(markdown)?.[1] ?? file)
  return { title, file, markdown }
}

function urlOf(file: string): string | null {
  if (file === 'README.md') return README_URL
  return /^docs\/[\w-]+\.md$/.test(file) ? `/${file.replace(/\.md$/, '')}` : null
}

/** Links are written for a repository's file browser, so they are pointed at the panel's pages. */
export function renderManualPage({ file, markdown }: ManualPage): Html {
  const headings = new Map<string, number>()
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }): string {
        const slug = slugOf(text)
        const earlier = headings.get(slug) ?? 0
        headings.set(slug, earlier + 1)
        const id = earlier === 0 ? slug : `${slug}-${earlier}`
        return markup`<h${depth} id="${id}">${new Html(this.parser.parseInline(tokens))}</h${depth}>\n`
          .markup
      },
      link({ href, tokens }): string {
        const address = addressOf(file, href)
        const label = new Html(this.parser.parseInline(tokens))
        return (address === null ? label : markup`<a href="${address}">${label}</a>`).markup
      },
      image({ href, text }): string {
        const source = addressOf(file, href)
        return (source === null ? markup`${text}` : markup`<img src="${source}" alt="${text}">`)
          .markup
      },
      code: ({ text }): string => markup`<pre tabindex="0"><code>${text}</code></pre>\n`.markup,
      table(token): string {
        return `<div class="scrolls" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`
      },
      html: ({ text }): string => (pictureIn(file, text) ?? markup`${text}`).markup,
    },
  })
  return new Html(marked.parse(markdown, { async: false }))
}

const PICTURE =
  /^<picture>\s*<source media="\(prefers-color-scheme: dark\)" srcset="(.+?)">\s*<img src="(.+?)" alt="(.*?)" width="(\d+)">\s*<\/picture>\s*$/

/** The only HTML that is not shown as text: Markdown has no image for each theme. */
function pictureIn(file: string, html: string): Html | null {
  const [, dark, light, alt, width] = PICTURE.exec(html) ?? []
  if (dark === undefined || light === undefined) return null
  return markup`<picture><source media="(prefers-color-scheme: dark)" srcset="${addressOf(file, dark)}"><img src="${addressOf(file, light)}" alt="${alt}" width="${width}"></picture>`
}

/** As GitHub names a heading. */
export function slugOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-')
}

/** Null for a file that the panel does not serve, such as source code. */
export function addressOf(from: string, href: string): string | null {
  if (/^(https?:|mailto:|[#/])/.test(href)) return href
  const [path = '', fragment] = href.split('#')
  const target = posix.join(posix.dirname(from), path)
  if (IMAGE.test(target)) return `/${target}`
  const url = urlOf(target)
  return url !== null && fragment !== undefined ? `${url}#${fragment}` : url
}
