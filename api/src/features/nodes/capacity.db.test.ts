/** Random orders, resizes, moves and changes of a node, against a ledger in whole numbers. */
import { GIB, MIB } from '@berth/contracts'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { nodeFields, SERVER_PASSWORD } from '../../testing/index.ts'
import { openStage, type Stage } from '../../testing/steps/stage.ts'

const KINDS = ['memory', 'disk'] as const
const LEAST = { memory: 512 * MIB, disk: 4 * GIB }

/** Most sizes lie within a MiB of what is just possible. */
const change = fc.record({
  command: fc.noBias(fc.constantFrom('order', 'order', 'resize', 'resize', 'node', 'node', 'move')),
  which: fc.nat(5),
  kind: fc.constantFrom(...KINDS),
  share: fc.constantFrom(1, 1, 1, 0.3),
  beyond: fc.constantFrom(-1, 0, 1),
  percent: fc.constantFrom(0, 7, 33, 150),
})

let stage: Stage
let movable: string
beforeAll(async () => {
  stage = await openStage()
})
afterAll(() => stage.close())

class Ledger {
  nodes = []
  servers = []

  static async read() {
    const ledger = new Ledger()
    for (const id of stage.nodes.keys())
      ledger.nodes.push(await stage.admin.get(`/api/admin/nodes/${id}`))
    for (const { uuid, node_id, limits } of await stage.admin.get('/api/admin/servers')) {
      ledger.servers.push({ uuid, on: [node_id], memory: limits.memory, disk: limits.disk })
    }
    return ledger
  }

  allocated(node, kind) {
    const held = this.servers.filter(({ on }) => on.includes(node.id))
    return held.reduce((sum, server) => sum + server[kind], 0)
  }

  /** Only for choosing sizes. */
  room(node, kind) {
    return node[kind] * (1 + node[`${kind}_overallocate`] / 100) - this.allocated(node, kind)
  }

  isOverfull() {
    const lacks = (node, kind) =>
      BigInt(this.allocated(node, kind)) * 100n >
      BigInt(node[kind]) * BigInt(100 + node[`${kind}_overallocate`])
    return this.nodes.some((node) => KINDS.some((kind) => lacks(node, kind)))
  }
}

const sized = (room: number, least: number, { share, beyond }) =>
  Math.max(least, (Math.floor((room * share) / MIB) + beyond) * MIB)

/** Each enters its change in the ledger, and sends it. */
const COMMANDS = {
  async order(ledger: Ledger, { which, kind, ...size }) {
    const node = ledger.nodes[which % 2]
    const sizes = { ...LEAST, [kind]: sized(ledger.room(node, kind), LEAST[kind], size) }
    const reply = await stage.admin.send('POST', '/api/admin/servers', {
      name: 'new',
      hostname: 'new.example.com',
      account_password: SERVER_PASSWORD,
      user_id: stage.scene.owner,
      node_id: node.id,
      template_uuid: node.template,
      limits: { cpu: 1, ...sizes, ipv4_count: 0 },
    })
    ledger.servers.push({ uuid: reply.body.data?.uuid, on: [node.id], ...sizes })
    return reply
  },

  resize(ledger: Ledger, { which, kind, ...size }) {
    const server = ledger.servers[which % ledger.servers.length]
    const node = ledger.nodes.find(({ id }) => id === server.on.at(-1))
    const least = kind === 'disk' ? server.disk : LEAST.memory
    server[kind] = sized(server[kind] + ledger.room(node, kind), least, size)
    const path = `/api/admin/servers/${server.uuid}/settings/build`
    return stage.admin.send('PATCH', path, { [kind]: server[kind] })
  },

  node(ledger: Ledger, { which, kind, percent, share, beyond }) {
    const node = ledger.nodes[which % 2]
    const needed = Math.ceil((ledger.allocated(node, kind) * 100) / (100 + percent) / share)
    Object.assign(node, {
      [kind]: Math.max(GIB, needed + beyond),
      [`${kind}_overallocate`]: percent,
    })
    const fields = { ...nodeFields(stage.nodes.get(node.id), node.location_id), name: node.name }
    for (const name of ['backup_storage', ...KINDS, ...KINDS.map((one) => `${one}_overallocate`)]) {
      fields[name] = node[name]
    }
    return stage.admin.send('PUT', `/api/admin/nodes/${node.id}`, fields)
  },

  /** Until it has arrived, which it never does here, a server takes up room on both nodes. */
  move(ledger: Ledger) {
    const server = ledger.servers.find(({ uuid, on }) => uuid === movable && on.length === 1)
    if (!server) return null
    server.on.push(stage.scene.otherNode)
    const path = `/api/admin/servers/${server.uuid}/move`
    return stage.admin.send('POST', path, { node_id: stage.scene.otherNode })
  },
}

test('a change is accepted exactly if it leaves no node overfull', async () => {
  const { admin, scene, node } = stage
  const start = await Ledger.read()
  movable = start.servers.at(-1).uuid
  const [snapshot] = await admin.get(`/api/client/servers/${movable}/snapshots`)
  await stage.seeThrough('DELETE', `/api/client/servers/${movable}/snapshots/${snapshot.uuid}`)
  const groups = `/api/admin/nodes/${scene.otherNode}/template-groups`
  const group = await admin.ok('POST', groups, { name: 'Debian' })
  const image = { name: 'Debian', vmid: node.peers[0].templates[0].vmid }
  start.nodes[0].template = scene.template
  start.nodes[1].template = (
    await admin.ok('POST', `${groups}/${group.uuid}/templates`, image)
  ).uuid
  const rewind = await stage.checkpoint()
  const copyOf = (ledger: Ledger) => Object.assign(new Ledger(), structuredClone(ledger))

  const property = fc.asyncProperty(fc.array(change, { minLength: 8 }), async (changes) => {
    await rewind()
    let ledger = start
    for (const { command, ...details } of changes) {
      const next = copyOf(ledger)
      const reply = await COMMANDS[command](next, details)
      if (!reply) continue
      const expected = next.isOverfull() ? [409, 422] : [200, 204]
      expect(expected, `${command}: ${reply.body.message}`).toContain(reply.status)
      if (!next.isOverfull()) ledger = next
    }
    for (const [index, shown] of (await Ledger.read()).nodes.entries()) {
      const allocated = KINDS.map((kind) => ledger.allocated(ledger.nodes[index], kind))
      expect([shown.memory_allocated, shown.disk_allocated]).toEqual(allocated)
    }
  })
  await fc.assert(property, seeded(6))
})
