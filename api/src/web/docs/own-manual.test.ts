/** The project's own README and docs/, as the panel serves them. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { packageRoot } from '../package-root.ts'
import { startSite } from '../testing/site.ts'
import { contentsOf } from './contents.ts'
import { readManual } from './manual.ts'

const RELEASED = `accounts addresses admin-operations admin-remotes admin-servers adoption after-a-restore
  architecture backups bandwidth billing consoles coterms design-system development drift
  firewall http-api importing lab libvirt-nodes libvirt limits mail monitoring moving
  node-check nodes operations panel-backups plans processes production proof proxmox
  releasing remotes server-settings settings shell soak stores templates-and-isos
  threat-model webhooks writing-a-remote`

/** Such as `/docs/nodes` in a message or a screen, and `docs/nodes.md` in a comment. */
function mentionsInSources() {
  const files = globSync(
    ['{api,deploy,host,remotes/*,shared/*}/src/**/*.{ts,tsx}', 'deploy/{production,template}/**'],
    { cwd: packageRoot, ignore: ['**/node_modules/**', '**/dist/**', '**/*.test.ts'] },
  )
  const mention = /(?<=[\s"'`(])\/docs\/[\w/#-]*\w(?!\.?\w)|(?<!\/)\bdocs\/[a-z-]+(?=\.md)/g
  return files
    .flatMap((file) => readFileSync(join(packageRoot, file), 'utf8').match(mention) ?? [])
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
  const [readme, ...pages] = await readManual(packageRoot)
  const named = ({ url, title }) => `${url} ${title}`

  const listed = contentsOf(readme).flatMap(({ entries }) => entries.map(named))
  expect(listed.toSorted()).toEqual(pages.map(named).toSorted())
})

test('no link names a file that is not there, which a git host would not redirect', async () => {
  const manual = await readManual(packageRoot)
  const targets = manual.flatMap(({ markdown }) => markdown.match(/[\w-]+\.md(?=[#)])/g) ?? [])

  const files = manual.map(({ file }) => file.replace('docs/', ''))
  expect(targets).toContain('nodes.md')
  expect(targets.filter((target) => !files.includes(target))).toEqual([])
})
