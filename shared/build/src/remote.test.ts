import { getUser } from '@berth/contracts'
import { defineRemote, reference } from '@berth/sdk/declaration'
import { expect, test } from 'vitest'
import { parseRemoteManifest } from './manifest/index.ts'
import { remoteConfig } from './remote.ts'
import { compile, scratchApp } from './testing/apps.ts'

const PAGE = 'src/pages/users.tsx'
const declaration = defineRemote({
  name: 'sample',
  sdk: '^1.0.0',
  routes: [{ path: '/sample', role: 'admin', module: 'users', preload: [reference(getUser)] }],
  navigation: [],
  crumbs: [],
})

/** Builds a one-page remote outside the checkout, with some of its files replaced. */
async function build(changes: Record<string, string> = {}) {
  const folder = scratchApp({
    'package.json': '{"version": "2.0.0"}',
    'locales/en_US/sample.json': '{"title": "Users"}',
    'locales/en_US/sample.nav.json': '{}',
    [PAGE]:
      "import { listUsers } from '@berth/contracts'; export default () => <p>{listUsers.path}</p>",
    ...changes,
  })
  const read = await compile(folder, remoteConfig(folder, declaration))
  return { read, manifest: parseRemoteManifest(read('remote.json'), 'remote.json') }
}

test('a page carries no contracts from files that it does not use', async () => {
  const { read, manifest } = await build()
  const code = manifest.modules.users?.map(read).join('')

  expect(code).toContain('admin.users.list')
  expect(code).not.toContain('admin.nodes')
})

test('lists the endpoints that its declaration names and its code uses, and no other', async () => {
  const { manifest } = await build()

  expect(manifest.declaration.endpoints).toEqual([getUser.id, 'admin.users.list'])
})

test('ships the licences of the libraries that it bundles', async () => {
  const { read } = await build()

  expect(read('licenses.txt')).toMatch(/# valibot\n\nMIT License/)
})

test('a changed translation makes a new version', async () => {
  const first = await build()
  const second = await build({ 'locales/en_US/sample.json': '{"title": "People"}' })

  expect(first.manifest.version).toMatch(/^2\.0\.0-h[0-9a-f]{12}$/)
  expect(second.manifest.version).not.toBe(first.manifest.version)
})

test('refuses a translation that is not text', async () => {
  const changes = { 'locales/en_US/sample.json': '{"title": 1}' }

  await expect(build(changes)).rejects.toThrow(/sample\.json: title/)
})

test('lists the names that its bundle takes from the host, however they are imported', async () => {
  const { manifest } = await build({
    'src/shared.ts': "export { useTheme, callApi } from '@berth/sdk'",
    'node_modules/probing/index.js':
      "import React from 'react'; export const probe = () => React.useFuture ?? React.useRef",
    [PAGE]: `
      import { Badge } from '@berth/ui'
      import React from 'react'
      import * as router from 'react-router'
      import { probe } from 'probing'
      import { persist } from 'zustand/middleware'
      import { useTheme } from '../shared.ts'
      const unused = () => router.useBlocker()
      export default () => <Badge>{[React.useId(), router.useParams(), useTheme(), probe(), persist]}</Badge>`,
  })

  expect(manifest.imports).toMatchObject({
    react: ['useId', 'useRef'],
    'react-router': ['useParams'],
    '@berth/sdk': ['useTheme'],
    '@berth/ui/core': expect.arrayContaining(['Spinner']),
  })
  expect(manifest.imports?.['@berth/ui/core']).not.toContain('Dialog')
})

test('refuses every way to what the host does not provide, naming the file and the fix', async () => {
  const missing = (name: string, from: string) =>
    `imports ${name} from ${from}, which the host does not provide.`
  const whole = (from: string) => `takes ${from} whole`
  const twice = (request: string, instead: string) =>
    `imports ${request}, so the host's code would be bundled twice. Import from ${instead} instead.`
  const cases = [
    [
      "import { useFetcher } from 'react-router'; export const a = () => useFetcher()",
      `${missing('useFetcher', 'react-router')} Use one of Link, `,
    ],
    [
      "import router from 'react-router'; export const a = router.Link",
      missing('default', 'react-router'),
    ],
    [
      "import * as q from '@tanstack/react-query'; export const a = q.dehydrate",
      missing('dehydrate', '@tanstack/react-query'),
    ],
    ["import React from 'react'; export const a = React.useFuture", missing('useFuture', 'react')],
    ["export { queryClient as a } from '@berth/sdk'", missing('queryClient', '@berth/sdk')],
    ["export { Table as a } from '@berth/ui/core'", missing('Table', '@berth/ui/core')],
    ["export { Tone as a } from '@berth/ui/core'", missing('Tone', '@berth/ui/core')],
    ["import * as all from 'react-i18next'; export const a = [all]", whole('react-i18next')],
    ["export * from '@berth/ui/core'", whole('@berth/ui/core')],
    ["export const a = () => import('react-router')", whole('react-router')],
    ["export const a = require('@berth/sdk')", whole('@berth/sdk')],
    [
      "import { RouterProvider } from 'react-router/dom'; export const a = [RouterProvider]",
      twice('react-router/dom', 'react-router'),
    ],
    ["export const a = () => import('react-dom/client')", twice('react-dom/client', 'react-dom')],
    ["export { queryClient as a } from '@berth/sdk/host'", twice('@berth/sdk/host', '@berth/sdk')],
    [
      "export { Portal as a } from '@ark-ui/react/portal'",
      twice('@ark-ui/react/portal', '@berth/ui/core'),
    ],
  ] as const
  const page = [
    ...cases.map((_, index) => `import { a as a${index} } from '../${index}.ts'`),
    "import { fetcher } from 'fetching'",
    `export default () => [fetcher, ${cases.map((_, index) => `a${index}`).join()}]`,
  ]

  const errors = await build({
    ...Object.fromEntries(cases.map(([source], index) => [`src/${index}.ts`, source])),
    'node_modules/fetching/index.js': "export { useFetcher as fetcher } from 'react-router'",
    [PAGE]: page.join('\n'),
  }).then(() => 'It was built.', String)

  for (const [index, [, message]] of cases.entries()) {
    expect.soft(errors).toContain(`src/${index}.ts ${message}`)
  }
  expect(errors).toContain(
    `node_modules/fetching/index.js ${missing('useFetcher', 'react-router')}`,
  )
})

test('refuses what belongs to Berth before it builds', () => {
  expect(() => remoteConfig('/sample', { ...declaration, name: 'shell' })).toThrow(
    /remote\.ts: The name "shell" belongs to the host/,
  )
})
