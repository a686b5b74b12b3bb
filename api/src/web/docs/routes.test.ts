import { writeFiles } from '@berth/deploy/testing'
import { expect, test } from 'vitest'
import { startSite } from '../testing/site.ts'

test('points links at the pages that the panel serves, and keeps HTML as text', async () => {
  const { root, open } = await startSite()
  writeFiles(root, {
    'README.md':
      '# Berth\n[jobs](docs/jobs.md#undo) [source](api/src/cli.ts) ![list](docs/list.png)',
    'docs/jobs.md': '# Jobs\n## `undo`\n[home](../README.md) <b>bold</b>',
    'docs/list.png': 'an image',
  })

  expect((await open('/docs/about')).body).toContain(
    '<a href="/docs/jobs#undo">jobs</a> source <img src="/docs/list.png" alt="list">',
  )
  const jobs = await open('/docs/jobs/')
  expect(jobs.body).toContain('<h2 id="undo">')
  expect(jobs.body).toContain('<a href="/docs/about">home</a> &#60;b&#62;bold')
  expect((await open('/docs/list.png')).body).toBe('an image')
})

test('shows a picture for each theme, and no HTML that only begins like one', async () => {
  const { root, open } = await startSite()
  const picture = (more: string) => `<picture>
  <source media="(prefers-color-scheme: dark)" srcset="docs/images/dark.png">
  <img src="docs/images/light.png" alt="A server" width="640">${more}
</picture>`
  writeFiles(root, { 'README.md': `${picture('')}\n\n${picture('<script></script>')}` })

  const { body } = await open('/docs/about')
  expect(body.match(/<picture>.*?<\/picture>/gs)).toEqual([
    '<picture><source media="(prefers-color-scheme: dark)" srcset="/docs/images/dark.png"><img src="/docs/images/light.png" alt="A server" width="640"></picture>',
  ])
  expect(body).not.toContain('<script>')
})

test("orders the pages as the README's table does, and leads on within one reader's", async () => {
  const { root, open } = await startSite()
  writeFiles(root, {
    'README.md': `| For | Page | Topic |
| --- | --- | --- |
| Customers | [Servers](docs/servers.md) | Power |
| | [Backups](docs/backups.md) | Restoring |
| Admins | [Nodes](docs/nodes.md) | Tokens |`,
    'docs/backups.md': '# Backups',
    'docs/nodes.md': '# Nodes',
    'docs/servers.md': '# Servers',
  })
  const textOf = async (url: string, part: RegExp) =>
    part
      .exec((await open(url)).body)?.[0]
      .split(/\s*(?:<.*?>\s*)+/)
      .join(' ')
      .trim()

  expect(await textOf('/docs', /<h2.*<\/main>/s)).toBe(
    'Customers Servers Power Backups Restoring Admins Nodes Tokens',
  )
  expect(await textOf('/docs/nodes', /<details open>.*?<\/details>/)).toBe('Admins Nodes')
  expect(await textOf('/docs/servers', /<main>.*<\/main>/s)).toBe('Servers Next: Backups')
  expect(await textOf('/docs/backups', /<main>.*<\/main>/s)).toBe('Backups')
})
