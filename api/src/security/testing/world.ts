/** One of every row that a path can name, made through the API. */

import { GIB } from '@berth/contracts'
import { expect } from 'vitest'
import { addCoterm } from '../../features/coterms/testing/coterm.ts'
import { addSite, ADMIN, applied, nodeFields, signIn } from '../../testing/index.ts'
import { addCallers } from './callers.ts'
import { addCustomer } from './customers.ts'
import { mark, REMOTE, type Stage } from './stage.ts'

export const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1"/></svg>'
export const SIZES = { cpu: 1, memory: GIB, disk: 20 * GIB }

export type World = Awaited<ReturnType<typeof populate>>

export async function populate(stage: Stage) {
  const { panel, simulated, password } = stage
  const root = await signIn(panel.url, { email: ADMIN.email, password })
  const site = await addSite(root, simulated)
  const provider = await addProvidersRows(stage, root, site)

  const [owner, stranger, suspended] = await Promise.all(
    ['owner', 'stranger', 'suspended'].map((name) => addCustomer(stage, root, site, name)),
  )
  const spare = await owner.install(mark('spare'))
  await root.ok('POST', `/api/admin/servers/${suspended.server.uuid}/settings/suspend`)
  await applied(root, suspended.server)

  const rows = { ...stage, ...provider, root, site, owner, stranger, suspended, spare }
  return { ...rows, ...(await addCallers(rows)) }
}

async function addProvidersRows(stage: Stage, root, site) {
  const { simulated } = stage
  const { node, nodePath, group, template, pool, poolPath, location } = site
  const add = (path: string, body = {}) => root.ok('POST', `/api/admin/${path}`, body)
  const hidden = mark('hidden')

  const second = await add('nodes', nodeFields(simulated.peers[0], location.id))
  await root.ok('PUT', poolPath, { name: pool.name, node_ids: [node.id, second.id] })
  const [iso, publicIso] = await Promise.all(
    [hidden, 'Rescue'].map((name, index) =>
      add(`nodes/${node.id}/isos`, {
        name,
        file_name: simulated.isos[index].fileName,
        hidden: name === hidden,
      }),
    ),
  )
  const link = stage.isoLink('mirror.invalid')
  const failedIso = await add(`nodes/${node.id}/isos`, { name: 'A', file_name: 'a.iso', link })
  const [emptyGroup, hiddenGroup] = [
    await add(`nodes/${node.id}/template-groups`, { name: 'Empty' }),
    await add(`nodes/${node.id}/template-groups`, { name: hidden, hidden: true }),
  ]
  const hiddenTemplate = await add(
    `nodes/${node.id}/template-groups/${hiddenGroup.uuid}/templates`,
    { name: hidden, vmid: simulated.templates[1].vmid },
  )
  const address = await root.ok('POST', `${poolPath}/addresses`, {
    address: '192.0.2.200',
    cidr: 24,
    gateway: '192.0.2.1',
  })
  const webhooks = [
    await add('webhooks', { url: stage.webhookUrl, events: ['node.down'] }),
    await add('webhooks', { url: stage.webhookUrl, events: ['node.down'] }),
  ]
  await add('settings/bulk', { settings: { logo_svg: SVG, favicon_svg: SVG } })
  const coterm = await addCoterm(root, { node_ids: [node.id] })
  const otherCoterm = await addCoterm(root)

  await expect
    .poll(async () => (await root.get(`${nodePath}/isos/${failedIso.uuid}`)).state)
    .toBe('failed')
  for (const { id } of [node, second]) {
    await expect
      .poll(async () => (await root.get(`/api/admin/nodes/${id}`)).cluster_name)
      .not.toBeNull()
  }

  simulated.plant(700_000, 'dhcp')
  const [{ server: adopted }] = await add(`nodes/${node.id}/unmanaged-vms/import`, {
    machines: [{ vmid: 700_000, user_id: site.owner.id }],
  })

  return {
    adopted,
    publicIso,
    failedIso,
    hiddenTemplate,
    coterm,
    otherCoterm,
    gateway: await stage.startGateway(coterm.bearer),
    /** No customer may read these. */
    providersMarks: [hidden, node.name, pool.name, coterm.name],
    /** What each `:parameter` stands for. A customer has more. */
    ids: {
      location: location.id,
      node: node.id,
      iso: iso.uuid,
      group: group.uuid,
      template: template.uuid,
      pool: pool.id,
      address: address.id,
      plan: (await add('plans', { name: 'Small', limits: SIZES })).id,
      coterm: coterm.id,
      webhook: webhooks[0].id,
      delivery: (await add(`webhooks/${webhooks[0].id}/test`)).id,
      remote: REMOTE.name,
    },
    /** A second of each, with nothing in it. */
    emptyIds: {
      location: (await add('locations', { short_code: 'empty' })).id,
      node: second.id,
      group: emptyGroup.uuid,
      pool: (await add('address-pools', { name: 'Empty' })).id,
      webhook: webhooks[1].id,
    },
  }
}
