import type { Overview } from '@berth/contracts'
import { expect, test } from 'vitest'
import { unlistedIn } from './unlisted.ts'

test('what the overview has no room for is counted by the list that shows it', () => {
  const overview = {
    totals: { nodes_offline: 3 },
    nodes: [{ health: { state: 'offline' } }, { health: { state: 'online' } }],
    servers_by_status: [
      { status: null, count: 40 },
      { status: 'suspended', count: 7 },
      { status: 'install_failed', count: 6 },
      { status: 'restore_failed', count: 1 },
    ],
    failed_servers: [{ status: 'install_failed' }, { status: 'restore_failed' }],
  }
  expect(unlistedIn(overview as Overview)).toEqual([
    { to: '/admin/nodes?state=offline', status: null, count: 2 },
    { to: '/admin/servers?status=install_failed', status: 'install_failed', count: 5 },
  ])
})
