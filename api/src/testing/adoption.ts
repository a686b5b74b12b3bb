import { expect } from 'vitest'
import type { ApiRequest } from '../simulator/router.ts'
import type { Scene } from './index.ts'

/** The marker of another installation's VM 205. */
export const FOREIGN = '[berth installation=another server=theirs vmid=205]'

const CONNECTIONS = [
  ...[22, 25, 80, 443, 993, 3306].flatMap((port) =>
    ['198.51.100.7', '203.0.113.200'].map((source) => ({
      direction: 'in' as const,
      source,
      destination: '192.0.2.5',
      port,
    })),
  ),
  ...['192.0.2.5', '192.0.2.6', '192.0.2.99', '203.0.113.25'].map((source) => ({
    direction: 'out' as const,
    source,
    destination: '198.51.100.7',
    port: 443,
  })),
]

/** What an admin does to adopt the site's VMs, and what its node sees of that. */
export function adoptionOn({ panel, admin, site }: Scene) {
  const { simulated, nodePath, owner } = site
  const requests: ApiRequest[] = []
  simulated.onRequest((request) => requests.push(request))
  const pathOf = ({ id }: { id: string }) => `/api/admin/servers/${id}`
  const review = (server: { id: string }) => admin.get(`${pathOf(server)}/adoption`)
  const vm = (vmid: number) => simulated.machine(vmid)!

  /** Until no operation runs on the node, and none is due. */
  const quiet = () =>
    expect
      .poll(() =>
        panel.services.db.query
          .selectFrom('servers')
          .leftJoin('operations', 'operations.server_id', 'servers.id')
          .select(['stale_aspects', 'kind', 'detail'])
          .where('node_id', '=', site.node.id)
          .where((is) =>
            is('state', 'in', ['running', 'undoing']).or(
              is.fn('cardinality', ['stale_aspects']),
              '>',
              0,
            ),
          )
          .execute(),
      )
      .toEqual([])

  const importing = (...machines: object[]) =>
    admin.ok('POST', `${nodePath}/unmanaged-vms/import`, {
      machines: machines.map((machine) => ({ user_id: owner.id, ...machine })),
    })

  return {
    pathOf,
    review,
    vm,
    quiet,
    importing,
    unmanaged: () => admin.get(`${nodePath}/unmanaged-vms`),
    kinds: async (server: { id: string }) => (await review(server)).changes.map(({ kind }) => kind),

    async adopt(vmid: number) {
      const [result] = await importing({ vmid })
      expect(result).toMatchObject({ outcome: 'adopted', problem: null })
      return admin.get(pathOf(result.server))
    },

    async accept(server: { id: string }) {
      const { digest } = await review(server)
      await admin.ok('POST', `${pathOf(server)}/adoption/accept`, { digest })
      await quiet()
    },

    /** Each write to the node since the last call, with the names of what it set. */
    writes: () =>
      requests
        .splice(0)
        .filter(({ method }) => method !== 'GET')
        .map(({ method, path, parameters }) => {
          const names = Object.keys(parameters).filter((name) => name !== 'digest')
          return [method, path.replace(/.*\/qemu\//, ''), ...names].join(' ')
        }),

    /** The node's verdict on each of many connections. */
    verdicts: (vmid: number) =>
      CONNECTIONS.map((packet) => simulated.verdictOn(vmid, { ...packet, protocol: 'tcp' })),
  }
}
