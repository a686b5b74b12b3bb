import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { id } from '../fields.ts'
import { listNodes } from './nodes.ts'

export const listPoolNodes = endpoint({
  id: 'admin.addressPools.nodes',
  summary: 'List the nodes that draw from a pool',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/address-pools/:pool/attached-nodes',
  params: v.object({ pool: id() }),
  query: listNodes.query,
  response: listNodes.response,
  reads: ['address-pool', 'node'],
})
