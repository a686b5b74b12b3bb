import { nodeFields } from '../../../testing/index.ts'
import { admin, adminAndBilling } from '../entry.ts'

const NODE = '/api/admin/nodes/:node'
const GROUP = `${NODE}/template-groups/:group`
const POOL = '/api/admin/address-pools/:pool'
const NETWORK = { cidr: 24, gateway: '198.51.100.1' }
const CSV = { body: { csv: '198.51.100.7', ...NETWORK } }
const NAMED = { body: { name: 'New' } }
const COTERM = { body: { name: 'New', fqdn: '127.0.0.1' } }

const empty = ({ emptyIds }) => ({ params: emptyIds })
const failedIso = (scene) => ({ params: { iso: scene.failedIso.uuid } })
const template = ({ simulated }) => ({ body: { name: 'New', vmid: simulated.templates[2].vmid } })
/** The cluster's third member, which the panel does not have. */
const newNode = ({ simulated, ids }) => ({ body: nodeFields(simulated.peers[1], ids.location) })

function accessTo({ host, port, tokenId, secret, fingerprint }) {
  return { address: `${host}:${port}`, token: `${tokenId}=${secret}`, tls_fingerprint: fingerprint }
}

function setUp(scene) {
  const { location_id, ...member } = newNode(scene).body
  return { body: { ...accessTo(scene.simulated.peers[1]), location_id, members: [member] } }
}

async function aDownload({ callers, site, failedIso: { uuid } }) {
  await callers.admin.client.ok('POST', `${site.nodePath}/isos/${uuid}/retry`)
}

async function aMaintenance({ callers, site }) {
  await callers.admin.client.ok('PUT', `${site.nodePath}/maintenance`)
}

async function theGroupsOrder({ callers, site }) {
  const groups = await callers.admin.client.get(`${site.nodePath}/template-groups`)
  return { body: { order: groups.map(({ id }) => id).toReversed() } }
}

export const ADMIN_NODE_ROUTES = {
  'GET /api/admin/locations': adminAndBilling(),
  'POST /api/admin/locations': adminAndBilling({ body: { short_code: 'new' } }),
  'GET /api/admin/locations/:location': adminAndBilling(),
  'PUT /api/admin/locations/:location': adminAndBilling({ body: { short_code: 'new' } }),
  'DELETE /api/admin/locations/:location': adminAndBilling(empty),
  'GET /api/admin/locations/:location/templates': adminAndBilling(),
  'GET /api/admin/locations/:location/stock': adminAndBilling(),

  'GET /api/admin/nodes': adminAndBilling(),
  'POST /api/admin/nodes': adminAndBilling(newNode),
  'POST /api/admin/nodes/test-connection': admin(newNode),
  [`GET ${NODE}`]: adminAndBilling(),
  [`PUT ${NODE}`]: adminAndBilling(({ site }) => ({ body: { ...site.fields, name: 'New' } })),
  [`DELETE ${NODE}`]: adminAndBilling(empty),
  [`GET ${NODE}/addresses`]: adminAndBilling(),
  [`GET ${NODE}/maintenance`]: adminAndBilling(),
  [`PUT ${NODE}/maintenance`]: adminAndBilling(),
  [`DELETE ${NODE}/maintenance`]: adminAndBilling({}, { given: aMaintenance }),
  [`POST ${NODE}/maintenance/retry`]: adminAndBilling({}, { given: aMaintenance }),

  'GET /api/admin/node-setup/token-commands': admin(),
  'GET /api/admin/node-setup/local': admin(),
  'POST /api/admin/node-setup/certificate': admin(({ simulated }) => ({
    body: { address: accessTo(simulated).address },
  })),
  'POST /api/admin/node-setup/host-key': admin(({ sshAddress }) => ({ body: sshAddress })),
  'POST /api/admin/node-setup/key': admin(({ sshAddress }) => ({ body: sshAddress })),
  'POST /api/admin/node-setup/discovery': admin(({ simulated }) => ({ body: accessTo(simulated) })),
  'POST /api/admin/node-setup': admin(setUp),

  [`GET ${NODE}/isos`]: adminAndBilling(),
  [`POST ${NODE}/isos`]: adminAndBilling(({ isoLink }) => ({
    body: { name: 'New', file_name: 'new.iso', link: isoLink('mirror.example') },
  })),
  [`GET ${NODE}/isos/:iso`]: admin(),
  [`PUT ${NODE}/isos/:iso`]: adminAndBilling(NAMED),
  [`DELETE ${NODE}/isos/:iso`]: adminAndBilling(),
  [`POST ${NODE}/isos/:iso/retry`]: admin(failedIso),
  [`POST ${NODE}/isos/:iso/cancel`]: admin(failedIso, { given: aDownload }),
  [`GET ${NODE}/tools/iso-files`]: admin(),
  [`GET ${NODE}/tools/query-remote-file`]: adminAndBilling(
    ({ isoLink }) => ({ query: { link: isoLink('mirror.example') } }),
    { acts: true },
  ),
  [`POST ${NODE}/tools/query-remote-file`]: admin(({ isoLink }) => ({
    body: { link: isoLink('mirror.example') },
  })),

  [`GET ${NODE}/tools/template-machines`]: admin(),
  [`GET ${NODE}/template-groups`]: adminAndBilling(),
  [`POST ${NODE}/template-groups`]: adminAndBilling(NAMED),
  [`POST ${NODE}/template-groups/reorder`]: adminAndBilling({}, { given: theGroupsOrder }),
  [`PUT ${GROUP}`]: adminAndBilling(NAMED),
  [`DELETE ${GROUP}`]: adminAndBilling(),
  [`GET ${GROUP}/templates`]: adminAndBilling(),
  [`POST ${GROUP}/templates`]: adminAndBilling(template),
  [`POST ${GROUP}/templates/reorder`]: adminAndBilling(({ site }) => ({
    body: { order: [site.template.id] },
  })),
  [`PUT ${GROUP}/templates/:template`]: adminAndBilling(template),
  [`DELETE ${GROUP}/templates/:template`]: adminAndBilling(),

  'GET /api/admin/addresses': admin(),
  'GET /api/admin/address-pools': adminAndBilling(),
  'POST /api/admin/address-pools': adminAndBilling(NAMED),
  [`GET ${POOL}`]: adminAndBilling(),
  [`PUT ${POOL}`]: adminAndBilling(NAMED),
  [`DELETE ${POOL}`]: adminAndBilling(empty),
  [`GET ${POOL}/attached-nodes`]: adminAndBilling(),
  [`GET ${POOL}/map`]: admin(),
  [`GET ${POOL}/export`]: admin(),
  [`POST ${POOL}/import`]: admin(CSV),
  [`POST ${POOL}/import/preview`]: admin(CSV),
  [`POST ${POOL}/subnets`]: admin({
    body: { address: '2001:db8::', cidr: 62, subnet_cidr: 64, gateway: 'fe80::1' },
  }),
  [`GET ${POOL}/addresses`]: adminAndBilling({ query: { include: 'server' } }),
  [`POST ${POOL}/addresses`]: adminAndBilling({ body: { address: '198.51.100.7', ...NETWORK } }),
  [`PUT ${POOL}/addresses/:address`]: adminAndBilling({ body: { address: '192.0.2.201' } }),
  [`PUT ${POOL}/addresses/:address/reservation`]: admin({ body: { note: 'Router' } }),
  [`DELETE ${POOL}/addresses/:address`]: adminAndBilling(),

  'GET /api/admin/coterms': adminAndBilling(),
  'POST /api/admin/coterms': adminAndBilling(COTERM),
  'GET /api/admin/coterms/:coterm': adminAndBilling(),
  'PUT /api/admin/coterms/:coterm': adminAndBilling(COTERM),
  'DELETE /api/admin/coterms/:coterm': adminAndBilling(({ otherCoterm }) => ({
    params: { coterm: otherCoterm.id },
  })),
  'POST /api/admin/coterms/:coterm/reset-coterm-token': adminAndBilling(),
  'GET /api/admin/coterms/:coterm/nodes': adminAndBilling(),
  'PUT /api/admin/coterms/:coterm/nodes': adminAndBilling({ body: { node_ids: [] } }),
}
