const SERVER = '/api/client/servers/:server'
const NODE = '/api/admin/nodes/:node'

/** The list is Berth's own, a store's or a node's, and no row of it is looked up. */
const NOT_FROM_THE_DATABASE = [
  'GET /api/client/account/languages',
  `GET ${SERVER}/history`,
  `GET ${SERVER}/settings/hardware/boot-order`,
  `GET ${NODE}/tools/iso-files`,
  `GET ${NODE}/tools/template-machines`,
  'GET /api/admin/node-setup/token-commands',
  'GET /api/admin/operations/:operation/tasks/:task/log',
  'GET /api/admin/remote-versions',
  'GET /api/admin/remotes',
  'GET /api/admin/settings',
  'GET /api/admin/webhooks/event-types',
]

/** The whole list is one value of one row. */
const IN_ONE_COLUMN = [
  `GET ${NODE}`,
  'GET /api/admin/webhooks/:webhook',
  'POST /api/admin/webhooks',
  'PUT /api/admin/webhooks/:webhook',
  `PUT ${SERVER}/firewall`,
  `PUT ${SERVER}/settings/hardware/boot-order`,
  `PUT ${SERVER}/settings/network`,
]

/** These do grow: each item is a change of its own, which may be refused or left out alone. */
const A_CHANGE_FOR_EACH = [
  'POST /api/admin/servers/bulk-actions',
  `POST ${NODE}/unmanaged-vms/import`,
  'POST /api/admin/node-setup',
  // It carries out what accepting would do to each server, and rolls that back.
  'GET /api/admin/recovery',
]

/** Routes with a list that have no trial. */
export const EXEMPT = [...NOT_FROM_THE_DATABASE, ...IN_ONE_COLUMN, ...A_CHANGE_FOR_EACH]
