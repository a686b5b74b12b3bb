import type { RouteDeclaration } from '@berth/sdk/declaration'
import { expect, test } from 'vitest'
import { reservedBy } from './reserved.ts'

test.each(['host', 'shell', 'ui', 'messages', 'constructor'])('the name %s is taken', (name) => {
  expect(reservedBy({ name, routes: [] })).toEqual([
    expect.stringContaining(`"${name}" belongs to`),
  ])
})

test.each<[RouteDeclaration, string]>([
  [{ path: '/auth/login' }, '/auth/login is under /auth'],
  [{ path: '/API/' }, '/API is under /api'],
  [{ path: '/:language?/docs' }, '/:language?/docs is under /docs'],
  [{ path: '/', children: [{ children: [{ path: 'healthz' }] }] }, '/healthz is under /healthz'],
])('%j is taken', (route, sentence) => {
  expect(reservedBy({ name: 'billing', routes: [route] })).toEqual([
    expect.stringContaining(sentence),
  ])
})

test('names and paths that only resemble those are free', () => {
  const routes = [{ path: '/authors' }, { path: '/admin', children: [{ path: 'remotes' }] }]

  expect(reservedBy({ name: 'hosting', routes })).toEqual([])
})
