import {
  createCoterm,
  createWebhook,
  deleteWebhook,
  listAddressPools,
  listIsos,
  listLocations,
  listPlans,
  listTemplateGroups,
  testWebhook,
} from '@berth/contracts'
import { pagesOf } from '@berth/deploy'
import type { Credentials } from '../support/api.ts'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  expect,
  test as base,
  unique,
} from '../support/index.ts'
import { Receiver } from '../support/receiver.ts'
import { builtRemotes } from './checkout.ts'

/** Few enough that the workers get even shares. */
const PAGES_PER_TEST = 10

/** For the pages that cannot do without one. */
const QUERIES: Record<string, string> = { '/admin/nodes/new/next': 'nodes=:node' }

interface Samples {
  owner: Credentials
  /** What stands for each parameter of a path. */
  ids: Record<string, string | number | undefined>
}

export const test = base.extend<object, { samples: Samples }>({
  samples: [
    async ({ admin }, provide) => {
      const owner = await addUser(admin)
      const server = await addInstalledServer(admin, owner)
      const params = { node: server.node_id }
      const [group] = (await admin.call(listTemplateGroups, { params })).data
      const coterm = { name: unique('edge'), fqdn: 'localhost' }
      const receiver = await new Receiver().start()
      const webhook = (await admin.call(createWebhook, { body: { url: receiver.url } })).data.id
      const ids = {
        webhook,
        delivery: (await admin.call(testWebhook, { params: { webhook } })).data.id,
        user: owner.id,
        remote: 'ipam',
        server: server.id,
        operation: server.operation?.id,
        node: server.node_id,
        group: group?.id,
        template: group?.templates.data[0]?.id,
        iso: (await admin.call(listIsos, { params })).data[0]?.uuid,
        location: (await admin.call(listLocations, {})).data[0]?.id,
        plan: (await admin.call(listPlans, {})).data[0]?.id,
        coterm: (await admin.call(createCoterm, { body: coterm })).data.id,
        pool: (await admin.call(listAddressPools, {})).data[0]?.id,
      }
      await provide({ owner, ids })
      await admin.call(deleteWebhook, { params: { webhook } })
      receiver.stop()
    },
    { scope: 'worker' },
  ],
})

export function addressOf(path: string, { ids }: Samples): string {
  return (QUERIES[path] ? `${path}?${QUERIES[path]}` : path).replace(/:(\w+)/g, (_, name) => {
    expect(ids[name], `an id for :${name}`).toBeDefined()
    return String(ids[name])
  })
}

/** Every page of every remote, in groups for one test each. */
export function pageGroups() {
  return builtRemotes().flatMap(({ declaration }) => {
    const all = pagesOf(declaration)
    const isForCustomers = all.every(({ role }) => role === 'user')
    return Array.from({ length: Math.ceil(all.length / PAGES_PER_TEST) }, (_, group) => {
      const first = group * PAGES_PER_TEST
      const pages = all.slice(first, first + PAGES_PER_TEST)
      return {
        title: `pages ${first + 1} to ${first + pages.length} of ${declaration.name}`,
        user: ({ owner }: Samples) => (isForCustomers ? owner : ADMIN),
        pages: pages.map(({ path, routes }) => ({ path, redirect: routes.at(-1)?.redirect })),
      }
    })
  })
}
