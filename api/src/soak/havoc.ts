/** What goes wrong during a soak. Each group strikes one fault at a time, and all groups at once. */

import { setTimeout as sleep } from 'node:timers/promises'
import { listServers } from '@berth/contracts'
import type { Mend } from '../simulator/faults.ts'
import type { SimulatedNode } from '../simulator/index.ts'
import type { TaskType } from '../simulator/state.ts'
import type { Dice } from '../harness/dice.ts'
import type { World } from './world.ts'

/** Until a lease has run out and its operation has been given to another worker. */
const PAST_A_LEASE_MS = 17_000
/** How long a fault waits for the request that it is aimed at. */
const AIM_MS = 5000

const A_TASK = /^(POST .*\/(clone|status\/\w+|snapshot|rollback|migrate|vzdump|qemu)|DELETE .*)$/
/** The driver's last look before it sends a change of power: after the lease has been checked. */
const BEFORE_A_WRITE = /^GET .*\/qemu\/\d+\/config$/
const FAILING_TASKS: TaskType[] = ['qmclone', 'qmstart', 'vzdump', 'qmsnapshot', 'qmrollback']

export type Fault = (world: World, dice: Dice) => Promise<void>

export const FAULTS: Record<string, Record<string, Fault>> = {
  workers: {
    async 'worker killed'({ workers, sites }, dice) {
      const worker = dice.pick(workers)
      await atNext(sites, dice.pick([A_TASK, BEFORE_A_WRITE]), () => worker.kill())
      await worker.ready()
    },
    async 'all workers killed'({ workers, sites }) {
      await atNext(sites, A_TASK, () => workers.map((worker) => worker.kill()))
      await Promise.all(workers.map((worker) => worker.ready()))
    },
    'worker frozen'({ workers, sites }, dice) {
      const worker = dice.pick(workers)
      return atNext(sites, BEFORE_A_WRITE, () => worker.freeze(PAST_A_LEASE_MS))
    },
  },

  apis: {
    async 'API killed'({ apis }, dice) {
      const api = dice.pick(apis)
      api.kill()
      await api.ready()
    },
    'API frozen': ({ apis }, dice) => dice.pick(apis).freeze(2000 + dice.below(10_000)),
  },

  database: {
    'database restarted': (world, dice) => restartDatabase(world, 'fast', dice),
    'database crashed': (world, dice) => restartDatabase(world, 'immediate', dice),
  },

  nodes: {
    'node offline': (world, dice) => onANode(world, dice, 5000, (node) => node.faults.goOffline()),
    'node hanging': (world, dice) => onANode(world, dice, 18_000, (node) => node.faults.hang()),
    async 'replies lost'({ sites }, dice) {
      for (const { simulated } of [...sites, ...sites]) {
        simulated.faults.loseReply(A_TASK, dice.oneIn(2) ? 'drop' : 596)
      }
      await atNext(sites, A_TASK, () => undefined)
    },
    async 'task failed'({ sites }, dice) {
      for (const { simulated } of sites)
        simulated.faults.failNextTask(dice.pick(FAILING_TASKS), 'input/output error')
      await atNext(sites, A_TASK, () => undefined)
    },
    async 'VMID taken'({ sites }, dice) {
      dice.pick(sites).simulated.faults.collideNextClone(dice.oneIn(2) ? 'at_once' : 'in_task')
      await atNext(sites, A_TASK, () => undefined)
    },
  },
}

/** Strikes when such a request has reached a node, and before the node answers it. */
function atNext<T>(sites: World['sites'], match: RegExp, strike: () => T): Promise<Awaited<T>> {
  return new Promise((resolve) => {
    const timer = setTimeout(fire, AIM_MS)
    const watches = sites.map(({ simulated }) =>
      simulated.onRequest(({ method, path }) => match.test(`${method} ${path}`) && fire()),
    )
    function fire(): void {
      clearTimeout(timer)
      for (const stopWatching of watches) stopWatching()
      resolve(Promise.resolve(strike()))
    }
  })
}

async function restartDatabase(
  world: World,
  mode: 'fast' | 'immediate',
  dice: Dice,
): Promise<void> {
  const { postgres, sites, admin, tally } = world
  await atNext(sites, A_TASK, () => postgres.stop(mode))
  const pause = sleep(500 + dice.below(2000))
  // A frozen process answers only once the database is back, and a killed one not at all.
  const reply = await Promise.race([admin.send(listServers, {}), pause])
  if (reply?.status && reply.body.code !== 'database_unavailable') {
    tally.findings.push(`Without a database, a request got ${reply.status}: ${reply.body.message}`)
  }
  await pause
  await postgres.start()
}

async function onANode(
  { sites }: World,
  dice: Dice,
  longestMs: number,
  afflict: (node: SimulatedNode) => Mend,
): Promise<void> {
  const site = dice.pick(sites)
  const mend = await atNext([site], A_TASK, () => afflict(site.simulated))
  await sleep(1000 + dice.below(longestMs))
  mend()
}
