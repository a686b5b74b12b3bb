/** From the first request until the last server is installed and running. */

import { createServer, deleteServer } from '@berth/contracts'
import type { Caller } from '../../harness/caller.ts'
import type { Installation } from '../installation.ts'
import {
  firstTemplates,
  nodeAt,
  operationsEnded,
  SERVER_PASSWORD,
  withWorker,
} from '../live/work.ts'
import { atMost, type Result, type Scenario } from '../scenario.ts'
import { ADMIN, customerAt, NODES } from '../seed/population.ts'

const AT_ONCE = 100
const TASK_MS = 5000
const TASKS_OF_AN_INSTALL = ['qmclone', 'resize', 'qmstart'] as const

export const creates: Scenario = {
  name: 'creates',
  title: `One create, and ${AT_ONCE} at once, with three tasks of 5 s each`,
  run: async (bench) => [
    await compare(await bench.installation('small'), 'on one node of 10', () => NODES.small - 1),
    await compare(await bench.installation('large'), 'on 100 nodes', (index) => index),
  ],
}

/** `nodeOf` gives the node of each create, from 0. */
async function compare(
  site: Installation,
  what: string,
  nodeOf: (index: number) => number,
): Promise<Result> {
  const admin = await site.signIn(ADMIN)
  const nodes = Array.from({ length: AT_ONCE }, (_, index) => nodeOf(index))
  return withWorker(site, async () => {
    const alone = await secondsToCreate(site, admin, nodes.slice(0, 1))
    const together = await secondsToCreate(site, admin, nodes)
    const figures = `${alone.toFixed(1)} s → ${together.toFixed(1)} s`
    return { what, figures, ...atMost(1.5, together / alone) }
  })
}

async function secondsToCreate(
  site: Installation,
  admin: Caller,
  nodes: number[],
): Promise<number> {
  const templates = await firstTemplates(site.db)
  for (const node of nodes) {
    for (const type of TASKS_OF_AN_INSTALL) nodeAt(site, node).faults.slowNextTask(type, TASK_MS)
  }
  const orders = nodes.map((node, index) => ({
    name: `new-${index}`,
    hostname: `new-${index}.example.com`,
    user_id: customerAt(index).id,
    node_id: node + 1,
    plan_id: 1,
    template_uuid: templates[node] ?? '',
    account_password: SERVER_PASSWORD,
  }))

  const startedAt = Date.now()
  const replies = await Promise.all(orders.map((body) => admin.call(createServer, { body })))
  await operationsEnded(site.db)
  const uuids = replies.map(({ data }) => data.uuid)
  const endedAt = await lastInstallOf(site, uuids)

  await Promise.all(
    uuids.map((server) => admin.call(deleteServer, { params: { server }, body: {} })),
  )
  await operationsEnded(site.db)
  return (endedAt - startedAt) / 1000
}

/** Fails unless the panel and the node agree that each runs. */
async function lastInstallOf(site: Installation, uuids: string[]): Promise<number> {
  const installed = await site.db.query
    .selectFrom('servers')
    .innerJoin('operations', 'operations.server_id', 'servers.id')
    .innerJoin('server_readings', 'server_readings.server_id', 'servers.id')
    .select(['node_id', 'vmid', 'finished_at'])
    .where('uuid', 'in', uuids)
    .where((is) => is.and({ kind: 'install', state: 'succeeded', power: 'running' }))
    .$narrowType<{ finished_at: Date }>()
    .execute()
  const running = installed.filter(({ node_id, vmid }) =>
    nodeAt(site, node_id - 1)
      .machines()
      .some((machine) => machine.vmid === vmid && machine.status === 'running'),
  )
  if (running.length < uuids.length) throw new Error(`Only ${running.length} new servers run.`)
  return Math.max(...running.map(({ finished_at }) => finished_at.getTime()))
}
