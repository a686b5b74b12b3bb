import { BOOT_ELEMENT_ID } from '@berth/sdk/boot'
import { ENDPOINTS } from '../../web/endpoints.ts'
import * as givens from './givens.ts'
import { at, type Trial } from './trial.ts'

const SERVER = '/api/client/servers/:server'
const NODE = '/api/admin/nodes/:node'
const POOL = '/api/admin/address-pools/:pool'
const WEBHOOK = '/api/admin/webhooks/:webhook'

/** Text that all rows of a paged list match, where that is not their name. */
const SEARCHES = { addresses: '192.0.' }

/** Each paged list, with all that it can include, and again as the palette searches it. */
const PAGED: Trial[] = ENDPOINTS.filter(({ query }) => query?.entries?.per_page).flatMap(
  ({ path, query }) => {
    const include = query.entries.include && (path.endsWith('/addresses') ? 'server' : 'user,node')
    const trial = (filter = {}) => ({
      route: `GET ${path}`,
      rows: at(),
      given: (_, per_page) => ({ query: { per_page, include, type: undefined, ...filter } }),
    })
    if (path.startsWith('/api/application/')) return [trial()]
    const search = SEARCHES[path.split('/').at(-1)] ?? 'row'
    return [trial(), { ...trial({ 'filter[*]': search }), variant: 'searched' }]
  },
)

const get = (path: string, rows: Trial['rows'] = at(), details = {}): Trial => ({
  route: `GET ${path}`,
  rows,
  ...details,
})

const OTHERS = [
  get('/api/client/account/sessions'),
  get('/api/client/account/ssh-keys', at(), { given: givens.accountKeys }),
  get('/api/client/activity/choices', at('servers')),
  get('/api/client/dashboard', at('newest'), { most: 6 }),
  get('/api/client/dashboard', at('needing_attention'), { most: 10, variant: 'warnings' }),
  get('/api/client/dashboard/state', at(), { most: 6 }),
  get(SERVER, at('limits.addresses.ipv4')),
  get(`${SERVER}/firewall`, at('own_addresses')),
  get(`${SERVER}/firewall`, at('rules'), { given: givens.firewallRules, variant: 'rules' }),
  get(`${SERVER}/settings/hardware/isos`),
  get(`${SERVER}/settings/ssh-keys`, at(), { given: givens.serverKeys }),
  get(`${SERVER}/settings/template-groups`),

  get('/api/admin/overview', at('failed_servers'), { most: 10 }),
  get('/api/admin/overview', at('nodes'), { least: 2, most: 10, variant: 'nodes' }),
  get('/api/admin/activity/events'),
  get('/api/admin/servers/:server', at('limits.addresses.ipv4')),
  get('/api/admin/servers/:server/move', at('targets')),
  get('/api/admin/servers/:server/adoption', at('loose_addresses'), {
    given: givens.looseAddresses,
  }),
  get('/api/admin/operations/:operation', at('tasks')),
  get('/api/admin/locations/:location/stock'),
  get('/api/admin/locations/:location/templates'),
  get(`${NODE}/maintenance`, at('servers')),
  get(`${NODE}/template-groups`),
  get(`${NODE}/template-groups/:group/templates`, at(), { given: givens.groupsTemplates }),
  get(`${NODE}/unmanaged-vms`, at(), { given: givens.unmanagedMachines }),
  get(POOL, (text) => at('node_ids')(text) - 1),
  get(`${POOL}/map`, at('0.blocks')),
  get(`${POOL}/export`, (csv) => csv.trim().split('\n').length - 1),
  get('/api/admin/coterms/:coterm', at('node_ids')),
  get(`${WEBHOOK}/deliveries/:delivery`, at('attempts')),
  get('/api/admin/remotes/:remote/errors'),
  get('/api/metrics', (text) => text.match(/^berth_node_up\{/gm).length - 1),
]

/** Counts the rows of the first reply in a page whose path ends so. */
function preloaded(ending: string, path = '') {
  return (html: string) => {
    const [, boot] = new RegExp(`id="${BOOT_ELEMENT_ID}"[^>]*>(.*?)</script>`, 's').exec(html)
    const { replies, hasLateReplies } = JSON.parse(boot)
    const url = Object.keys(replies).find((each) => each.split('?')[0].endsWith(ending))
    // On a busy machine, a page is sent without the replies that took too long.
    return hasLateReplies ? null : at(path)(JSON.stringify(replies[url]))
  }
}

const PAGES = [
  get('/', preloaded('/activity')),
  get('/servers', preloaded('/servers')),
  get('/servers/:server/backups', preloaded('/backups')),
  get('/admin', preloaded('/overview', 'failed_servers'), { most: 10 }),
  get('/admin/nodes', preloaded('/nodes'), { least: 2, most: 50 }),
]

export const READS = [...PAGED, ...OTHERS, ...PAGES]
