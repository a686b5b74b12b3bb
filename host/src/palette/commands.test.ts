import { expect, test } from 'vitest'
import { remotes, t } from '../navigation/testing/declarations.ts'
import { actions, matching, pages } from './commands.ts'

const onNode = { role: 'admin', pathname: '/admin/nodes/7', params: { node: '7' } }
const atHome = { role: 'user', pathname: '/', params: {} }
const paths = (commands) => commands.map(({ effect }) => effect)

test("offers the open sidebar's pages first, and an admin's to admins only", () => {
  expect(paths(pages(onNode, remotes, t))).toEqual([
    '/admin/nodes/7',
    '/admin/nodes/7/addresses',
    '/admin/nodes/7/settings',
    '/admin',
    '/admin/nodes',
    '/',
    '/servers',
  ])
  expect(paths(pages(atHome, remotes, t))).toEqual(['/', '/servers'])
})

test('offers an action by role, and one of a sidebar only there', () => {
  const declared = [
    { name: 'older' },
    {
      name: 'newer',
      actions: [
        { role: 'user', to: '/keys/new' },
        { role: 'admin', to: '/admin/nodes/new' },
        { role: 'admin', to: '/admin/nodes/:node/isos/new', sidebar: 'node' },
      ],
    },
  ]

  expect(paths(actions(atHome, declared, t))).toEqual(['/keys/new'])
  expect(paths(actions({ ...atHome, role: 'admin' }, declared, t))).toHaveLength(2)
  expect(paths(actions(onNode, declared, t))[0]).toBe('/admin/nodes/7/isos/new')
})

test.each([
  ['', ['Übersicht', 'Create server']],
  ['uber', ['Übersicht']],
  ['SERV  cre', ['Create server']],
  ['ｃｒｅａｔｅ', ['Create server']],
  ['node', ['Übersicht']],
  ['erver', []],
  ['::', []],
])('"%s" matches %j', (text, labels) => {
  const commands = [{ label: 'Übersicht', detail: 'This node' }, { label: 'Create server' }]

  expect(matching(commands, text).map(({ label }) => label)).toEqual(labels)
})
