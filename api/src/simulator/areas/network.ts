import * as v from 'valibot'
import { route, shuffled } from '../router.ts'

export const networkRoutes = [
  route(
    'GET /nodes/{node}/network',
    { type: v.optional(v.picklist(['bridge', 'any_bridge', 'any_local_bridge'])) },
    (simulation, { type }) => {
      const bridges = simulation.can('SDN.Use') ? simulation.member.bridges : []
      return shuffled([
        ...bridges.map((iface) => ({ iface, type: 'bridge', active: 1, autostart: 1 })),
        ...(type ? [] : [{ iface: 'eno1', type: 'eth', active: 1 }]),
      ])
    },
  ),
]
