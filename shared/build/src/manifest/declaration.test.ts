import { expect, test } from 'vitest'
import { declarationSchema } from './declaration.ts'
import { parseJson } from './json.ts'

const EMPTY = { name: 'shop', sdk: '^1.0.0', routes: [], navigation: [], crumbs: [], endpoints: [] }
const ENTRY = {
  sidebar: 'user',
  label: 'shop',
  to: '/shop',
  icon: [['path', { d: 'M0' }]],
  order: 1,
}

const parse = (parts: object) =>
  parseJson(declarationSchema, JSON.stringify({ ...EMPTY, ...parts }), 'remote.json')
const under = (parent: string, path: string) => ({
  routes: [{ path: parent, role: 'user', children: [{ path, module: 'page' }] }],
})

test.each([
  [{ navigation: [{ ...ENTRY, to: undefined }] }, 'navigation.0.to'],
  [{ navigation: [{ ...ENTRY, icon: { displayName: 'Store' } }] }, 'navigation.0.icon'],
  [{ navigation: [{ ...ENTRY, children: [{ label: 'cart' }] }] }, 'navigation.0.children.0.to'],
  [{ crumbs: [{ label: 'shop' }] }, 'crumbs.0.path'],
  [{ crumbs: [{ path: '/shop', label: 'shop', entity: {} }] }, 'crumbs.0.entity.endpoint'],
  [{ searches: [{ ...ENTRY, role: 'user', title: 'name' }] }, 'searches.0.endpoint'],
  [{ actions: ['shop'] }, 'actions.0'],
  [under('/shop', '/cart'), "routes.0: A child's absolute path"],
])('refuses what would break the shell (%#)', (parts, field) => {
  expect(() => parse(parts)).toThrow(field)
})

test.each([
  { navigation: [{ ...ENTRY, sidebar: 'newer', badge: 3 }] },
  under('/shop', '/shop/cart'),
])('keeps what the shell can draw or ignore (%#)', (parts) => {
  expect(parse(parts)).toEqual({ ...EMPTY, ...parts })
})
