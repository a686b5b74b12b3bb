/** The project's own README and docs/, as the panel serves them. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { packageRoot } from '../package-root.ts'
import { startSite } from '../testing/site.ts'
import { contentsOf } from './contents.ts'
import { README_URL, readManualPage } from './manual.ts'

const RELEASED = `accounts addresses admin-operations admin-remotes admin-servers adoption after-a-restore
  architecture backups bandwidth billing consoles coterms design-system development drift
  firewall http-api importing lab libvirt-nodes libvirt limits mail monitoring moving
  node-check nodes operations panel-backups plans processes production proof proxmox
  releasing remotes server-settings settings shell soak stores templates-and-isos
  threat-model webhooks writing-a-remote`

const PAGES = globSync('docs/*.md', { cwd: packageRoot })

const read = (file: string) => readFileSync(join(packageRoot, file), 'utf8')
const titleOf = (file: string) => /^# (.+)/.exec(read(file))?.[1]

/** Such as `/docs/nodes` in a message or a screen, and `docs/nodes.md` in a comment. */
function mentionsInSources() {
  const files = globSync(
    ['{api,deploy,host,remotes/*,shared/*}/src/**/*.{ts,tsx}', 'deploy/{production,template}/**'],
    { cwd: packageRoot, ignore: ['**/node_modules/**', '**/dist/**', '**/*.test.ts'] },
  )
  const mention = /(?<=[\s"'`(])\/docs\/[\w/#-]*\w(?!\.?\w)|(?<!\/)\bdocs\/[a-z-]+(?=\.md)/g
  return files
    .flatMap((file) => read(file).match(mention) ?? [])
    .map((found) => found.replace(/^docs/, '/docs'))
}

test('each link, released address and mention in the sources leads to a page and a heading', async () => {
  const { open } = await startSite({ root: packageRoot })
  const mentions = mentionsInSources()
  expect(mentions).toEqual(expect.arrayContaining(['/docs/webhooks', '/docs/drift']))
  const released = RELEASED.split(/\s+/).map((name) => `/docs/${name}`)
  const links = new Set(['/docs', ...released, ...mentions])
  const pages = new Map()
  const broken = []
  for (const link of links) {
    const [path = '', fragment] = link.split('#')
    const isNew = !pages.has(path)
    if (isNew) pages.set(path, await open(path))
    const { statusCode, headers, body } = pages.get(path)
    if (statusCode === 308 && released.includes(link)) links.add(headers.location)
    else if (statusCode !== 200 || (fragment && !body.includes(`id="${fragment}"`))) {
      broken.push(link)
    }
    if (!isNew) continue
    for (const [, href = ''] of body.matchAll(/(?:href|src|srcset)="(\/docs.*?|#.*?)"/g)) {
      links.add(href.startsWith('#') ? path + href : href)
    }
  }
  expect(broken).toEqual([])
})

test("the README's table has each page once, under its own title", async () => {
  const pages = PAGES.map((file) => `/${file.replace('.md', '')} # ${titleOf(file)}`)

  const listed = contentsOf(await readManualPage(packageRoot, README_URL))
    .flatMap(({ entries }) => entries)
    .map(({ url, title }) => `${url} # ${title}`)
  expect(listed.toSorted()).toEqual(pages.toSorted())
})

test('no link names a page that has moved, which a git host would not redirect', () => {
  const targets = ['README.md', ...PAGES].flatMap(
    (file) => read(file).match(/[a-z-]+\.md(?=[#)])/g) ?? [],
  )

  expect(targets).toContain('nodes.md')
  expect(targets.filter((target) => !PAGES.includes(`docs/${target}`))).toEqual([])
})
