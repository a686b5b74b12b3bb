import { type RawBuilder, sql } from 'kysely'
import * as givens from './givens.ts'
import { FIRST, type Scene } from './scene.ts'
import { at, numbersTo, type Trial } from './trial.ts'

const NODE = '/api/admin/nodes/:node'
const POOL = '/api/admin/address-pools/:pool'
const NETWORK = { cidr: 24, gateway: '198.51.100.1' }

const nodeIds = (size: number) => numbersTo(size, FIRST)
const withNodes =
  (fields = {}) =>
  async ({ db }: Scene, size: number) => {
    await db.query.updateTable('nodes').set({ coterm_id: null }).execute()
    return { body: { ...fields, node_ids: nodeIds(size) } }
  }
const COTERM = withNodes({ name: 'New', fqdn: '127.0.0.1' })

const aFile = (_, size: number) => {
  const lines = numbersTo(size, 2).map((n) => `198.51.100.${n}`)
  return { body: { csv: lines.join('\n'), ...NETWORK } }
}

/** Counts in the database, where the reply does not tell. */
const stored =
  (rows: RawBuilder<unknown>) =>
  async (_, { db }: Scene) =>
    (await sql`select from ${rows}`.execute(db.query)).rows.length

const NEW_ADDRESSES = stored(sql`addresses where gateway = ${NETWORK.gateway}`)
const ASSIGNED = stored(sql`addresses where gateway = ${NETWORK.gateway} and server_id is not null`)

function anOrder(limits: (ids: number[]) => object) {
  return async (scene: Scene, size: number) => {
    await givens.anOpenNode(scene)
    const ids = await givens.freeAddresses(scene, size)
    return { body: scene.site.order({ limits: { ipv4_count: 0, ...limits(ids) } }) }
  }
}

/** There is nothing to reorder in a list of one, so this adds a row that is not counted. */
function reversing(table: string, oneMore: (scene: Scene) => RawBuilder<unknown>, prepare?) {
  return {
    async given(scene: Scene, size: number) {
      await prepare?.(scene)
      await oneMore(scene).execute(scene.db.query)
      const first = table === 'templates' ? scene.site.template.id : scene.site.group.id
      return { body: { order: [first, ...numbersTo(size - 1, FIRST + 1), 5000].toReversed() } }
    },
    rows: stored(sql`${sql.table(table)}
      where id <> 5000 and position > (select position from ${sql.table(table)} where id = 5000)`),
  }
}

export const WRITES: Trial[] = [
  {
    route: 'POST /api/admin/servers',
    given: anOrder((address_ids) => ({ address_ids })),
    rows: ASSIGNED,
  },
  {
    route: 'POST /api/admin/servers',
    variant: 'by count',
    given: anOrder((ids) => ({ ipv4_count: ids.length })),
    rows: ASSIGNED,
  },
  ...['admin', 'application'].map((api) => ({
    route: `PATCH /api/${api}/servers/:server/settings/build`,
    given: async (scene, size) => ({
      body: { address_ids: await givens.freeAddresses(scene, size) },
    }),
    rows: ASSIGNED,
  })),

  { route: `POST ${POOL}/import`, given: aFile, rows: NEW_ADDRESSES },
  { route: `POST ${POOL}/import/preview`, given: aFile, rows: at('entries') },
  {
    route: `POST ${POOL}/addresses`,
    given(_, size) {
      const range = { starting_address: '198.51.100.2', ending_address: `198.51.100.${size + 1}` }
      return { body: { is_bulk_action: true, ...range, ...NETWORK } }
    },
    rows: NEW_ADDRESSES,
  },
  {
    route: 'POST /api/admin/address-pools',
    given: withNodes({ name: 'New' }),
    rows: at('node_ids'),
  },
  {
    route: `PUT ${POOL}`,
    async given({ db }, size) {
      await db.query.insertInto('address_pools').values({ id: 5000, name: 'Empty' }).execute()
      return { params: { pool: 5000 }, body: { name: 'New', node_ids: nodeIds(size) } }
    },
    rows: at('node_ids'),
  },

  { route: 'POST /api/admin/coterms', given: COTERM, rows: at('node_ids') },
  { route: 'PUT /api/admin/coterms/:coterm', given: COTERM, rows: at('node_ids') },
  {
    route: 'PUT /api/admin/coterms/:coterm/nodes',
    given: withNodes(),
    rows: stored(sql`nodes where coterm_id = ${FIRST}`),
  },

  {
    route: `POST ${NODE}/template-groups/reorder`,
    ...reversing(
      'template_groups',
      ({ ids }) => sql`
      insert into template_groups (id, node_id, name, position) values (5000, ${ids.node}, 'Last', 99)`,
    ),
  },
  {
    route: `POST ${NODE}/template-groups/:group/templates/reorder`,
    ...reversing(
      'templates',
      ({ site }) => sql`
      with others as (delete from templates where group_id <> ${site.group.id})
      insert into templates (id, group_id, name, vmid, disk, position)
      values (5000, ${site.group.id}, 'Last', 100, 1, 99)`,
      givens.groupsTemplates,
    ),
  },

  {
    route: 'POST /api/client/account/ssh-keys',
    given: (_, size) => ({ body: { public_key: givens.keys(size).join('\n') } }),
    rows: at(),
  },
  {
    route: 'POST /api/client/account/tokens',
    async given({ db, ids, password }) {
      await db.query.deleteFrom('api_tokens').where('user_id', '=', ids.user).execute()
      const own = db.query.selectFrom('servers').select('uuid').where('user_id', '=', ids.user)
      const servers = (await own.execute()).map(({ uuid }) => uuid)
      return { body: { name: 'New', current_password: password, servers } }
    },
    rows: at('servers'),
  },
  {
    route: 'PATCH /api/admin/users/:user',
    variant: 'whose new password revokes tokens',
    given: () => ({ body: { password: 'another long password' } }),
    rows: stored(sql`activity where event = 'token.revoke'`),
  },
]
