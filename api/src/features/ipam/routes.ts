import {
  addAddresses,
  addSubnets,
  createAddressPool,
  deleteAddress,
  deleteAddressPool,
  exportAddresses,
  getAddressMap,
  getAddressPool,
  importAddresses,
  listAddressPools,
  listNodeAddresses,
  listPoolAddresses,
  listPoolNodes,
  previewAddressImport,
  reserveAddress,
  searchAddresses,
  updateAddress,
  updateAddressPool,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { nodeRow, nodesPage } from '../nodes/store.ts'
import { addSubnetsToPool, addToPool } from './add-addresses.ts'
import { removeAddress, setReservation } from './address-rules.ts'
import { addressesPage } from './address-store.ts'
import { exportPool, fileNameFor } from './csv/export.ts'
import { importFile, previewImport } from './csv/import.ts'
import { changeAddress } from './edit-address.ts'
import { addPool, changePool, removePool } from './pool-rules.ts'
import { poolById, poolName, poolsPage } from './pool-store.ts'
import { mapOf } from './usage-map.ts'

export function ipamRoutes({ db }: Services): Route[] {
  return [
    route(listAddressPools, (call) => poolsPage(db, call)),
    route(getAddressPool, async ({ params }) => ({ data: await poolById(db, params.pool) })),
    route(createAddressPool, async ({ actor, body }) => ({ data: await addPool(db, actor, body) })),
    route(updateAddressPool, async ({ actor, params, body }) => ({
      data: await changePool(db, actor, params.pool, body),
    })),
    route(deleteAddressPool, ({ actor, params }) => removePool(db, actor, params.pool)),
    route(listPoolNodes, async (call) => {
      const { node_ids } = await poolById(db, call.params.pool)
      const ids = node_ids.filter((id) => call.query['filter[id]']?.includes(id) ?? true)
      // No node has the id 0, and SQL has no empty list.
      return nodesPage(db, { ...call, query: { ...call.query, 'filter[id]': [0, ...ids] } })
    }),
    route(getAddressMap, async ({ params, query }) => {
      await poolName(db, params.pool)
      return { data: await mapOf(db, params.pool, query['filter[within]']) }
    }),

    route(searchAddresses, (call) => addressesPage(db, call, {})),
    route(listPoolAddresses, async (call) => {
      await poolName(db, call.params.pool)
      return addressesPage(db, call, call.params)
    }),
    route(listNodeAddresses, async (call) => {
      await nodeRow(db, call.params.node)
      return addressesPage(db, call, call.params)
    }),
    route(addAddresses, ({ actor, params, body }) => addToPool(db, actor, params.pool, body)),
    route(addSubnets, async ({ actor, params, body }) => ({
      data: await addSubnetsToPool(db, actor, params.pool, body),
    })),
    route(updateAddress, async ({ actor, params, body }) => ({
      data: await changeAddress(db, actor, params, body),
    })),
    route(reserveAddress, async ({ actor, params, body }) => ({
      data: await setReservation(db, actor, params, body.note),
    })),
    route(deleteAddress, ({ actor, params }) => removeAddress(db, actor, params)),

    route(previewAddressImport, async ({ params, body }) => ({
      data: await previewImport(db, params.pool, body),
    })),
    route(importAddresses, async ({ actor, params, body }) => ({
      data: await importFile(db, actor, params.pool, body),
    })),
    route(exportAddresses, async ({ params, reply }) => {
      const name = fileNameFor(await poolName(db, params.pool))
      await reply
        .type(`${exportAddresses.download}; charset=utf-8`)
        .header('content-disposition', `attachment; filename="${name}"`)
        .send(exportPool(db, params.pool))
    }),
  ]
}
