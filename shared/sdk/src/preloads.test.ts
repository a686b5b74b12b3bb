import { getAdminServer, getNode, getServerState, listNodes } from '@berth/contracts'
import { expect, test } from 'vitest'
import { preload, preloadList } from './declaration.ts'
import { readPreloads } from './preloads.ts'

const SERVER = '/api/admin/servers/abc'

async function urlsOf(preloads, search = '', server: object | null = null) {
  const urls: string[] = []
  const address = { params: { server: 'abc' }, search: new URLSearchParams(search) }
  await readPreloads(preloads, address, async (_preload, _request, url) => {
    urls.push(decodeURIComponent(url))
    return url === SERVER && server ? { data: server } : undefined
  })
  return urls
}

test('a list follows the address, within what the page fixes', async () => {
  const nodes = [preloadList(listNodes, { sort: 'name', query: { per_page: 5 } })]

  expect(await urlsOf(nodes)).toEqual(['/api/admin/nodes?per_page=5&sort=name'])
  expect(await urlsOf(nodes, 'q=+a+&page=2&sort=-name&location_id=3&other=1')).toEqual([
    '/api/admin/nodes?filter[*]=a&filter[location_id]=3&page=2&per_page=5&sort=-name',
  ])
})

test('a query is left out without a value that it needs', async () => {
  const nodes = [':id', ':id?'].map((id) => preload(listNodes, { query: { 'filter[id]': id } }))

  expect(await urlsOf(nodes)).toEqual(['/api/admin/nodes'])
  expect(await urlsOf(nodes, 'id=:server')).toEqual(
    Array(2).fill('/api/admin/nodes?filter[id]=:server'),
  )
})

test.each([
  [
    { nodes: [{ id: 7 }], status: null },
    [SERVER, '/api/admin/nodes/7', '/api/client/servers/abc/state'],
  ],
  [{ nodes: [{ id: 7 }], status: 'installing' }, [SERVER, '/api/admin/nodes/7']],
  [null, [SERVER]],
])('the reply %j decides what is read after it', async (server, expected) => {
  const preloads = [
    preload(getAdminServer),
    preload(getNode, { params: { node: '@nodes.0.id' } }),
    preload(getServerState, { when: { status: null } }),
  ]

  expect(await urlsOf(preloads, 'nodes.0.id=9&status=', server)).toEqual(expected)
})
