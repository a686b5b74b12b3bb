import type { RouteDeclaration } from '@berth/sdk/declaration'
import { expect, test } from 'vitest'
import { matchPage, pagesOf } from './pages.ts'

const remote = (name: string, ...routes: RouteDeclaration[]) => ({
  name,
  sdk: '^1.0.0',
  routes,
  navigation: [],
  crumbs: [],
  endpoints: [],
})

const infrastructure = remote(
  'infrastructure',
  {
    path: '/admin/nodes/:node',
    role: 'admin',
    module: 'layout',
    children: [
      { index: true, module: 'overview' },
      { path: ':tab', module: 'tab' },
    ],
  },
  { path: '/admin/nodes/new', role: 'admin', module: 'create' },
  { path: '/admin/locations/:location?', role: 'admin', module: 'locations' },
)
const ipam = remote('ipam', {
  path: '/admin/nodes/:node/addresses',
  role: 'admin',
  module: 'addresses',
})
const pages = [infrastructure, ipam].flatMap(pagesOf)

test.each([
  ['/admin/nodes/3', ['layout', 'overview'], { node: '3' }],
  ['/Admin/nodes/3/', ['layout', 'overview'], { node: '3' }],
  ['/admin/nodes/new', ['create'], {}],
  ['/admin/nodes/3/addresses', ['addresses'], { node: '3' }],
  ['/admin/nodes/a%20b/%zz', ['layout', 'tab'], { node: 'a b', tab: '%zz' }],
  ['/admin/locations', ['locations'], {}],
  ['/admin/locations/7', ['locations'], { location: '7' }],
])('%s opens %j', (path, modules, params) => {
  const match = matchPage(pages, path)

  expect(match?.page.routes.map(({ module }) => module)).toEqual(modules)
  expect(match?.params).toEqual(params)
  expect(match?.page.role).toBe('admin')
})

test('an undeclared path opens nothing', () => {
  expect(matchPage(pages, '/admin/nodes/3/addresses/4')).toBeUndefined()
})
