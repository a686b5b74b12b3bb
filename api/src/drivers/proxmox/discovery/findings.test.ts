/** Obstacles that the simulated node cannot be made to have. */

import * as v from 'valibot'
import { expect, test } from 'vitest'
import type { Client } from '../client.ts'
import { discoveryOf } from './index.ts'

const EVERY_PRIVILEGE = new Proxy({}, { get: () => 1, has: () => true })

function discover(changes: Record<string, unknown>) {
  const replies = {
    '/version': { version: '9.2.1' },
    '/cluster/status': [{ type: 'node', name: 'one', local: 1 }],
    '/cluster/resources': [],
    '/cluster/firewall/options': { enable: 1 },
    '/nodes': [{ node: 'one', status: 'online' }],
    '/nodes/one/network': [{ iface: 'vmbr0' }],
    '/nodes/one/storage': [storage('images,backup,iso')],
    ...changes,
  }
  const client = {
    connection: { tokenId: 'berth@pve!panel' },
    request: async (_, path, schema, parameters) =>
      path === '/access/permissions'
        ? { [parameters.path]: EVERY_PRIVILEGE }
        : v.parse(schema, replies[path]),
  }
  return discoveryOf(client as Client).cluster()
}

function storage(content: string) {
  return { storage: 'local', type: 'dir', content, active: 1, total: 1 }
}

test('a version that is too old blocks the set-up, and nothing else is asked', async () => {
  expect(await discover({ '/version': { version: '7.4-3' }, '/nodes': null })).toMatchObject({
    findings: [{ code: 'version_too_old', severity: 'blocker', subjects: ['7.4-3'] }],
    members: [],
  })
})

test('a cluster is warned of only without quorum', async () => {
  const findings = async (quorate: number) =>
    (await discover({ '/cluster/status': [{ type: 'cluster', name: 'hall', quorate }] })).findings
  expect(await findings(1)).toEqual([])
  expect(await findings(0)).toMatchObject([{ code: 'no_quorum', severity: 'warning' }])
})

test.each([
  ['no_bridge', { '/nodes/one/network': [] }, null],
  ['no_vm_storage', { '/nodes/one/storage': [storage('backup,iso')] }, 'backup,images,iso'],
  ['no_iso_storage', { '/nodes/one/storage': [storage('images,backup')] }, 'backup,images,iso'],
])('%s blocks a member', async (code, changes, content) => {
  const { members } = await discover(changes)
  expect(members[0].findings.filter(({ severity }) => severity === 'blocker')).toMatchObject([
    { code, command: content && `pvesm set local --content ${content}` },
  ])
})
