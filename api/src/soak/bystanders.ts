/** The VMs that nobody asks anything of, and that must come through a soak untouched. */

import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { describeWith } from '../drivers/proxmox/marker.ts'
import type { SimulatedNode } from '../simulator/index.ts'
import type { SimulatedMachine } from '../simulator/operator.ts'
import type { ApiRequest } from '../simulator/router.ts'
import { Customer } from './customer.ts'
import type { Dice } from '../harness/dice.ts'
import type { World } from './world.ts'

/**
 * Gives each node a customer's idle server, a VM made by hand and one of another installation. The
 * last two lie among the VMIDs that Berth is about to hand out. Gives the check for the end.
 */
export async function placeBystanders(world: World, dice: Dice): Promise<() => void> {
  const { sites, owners, tally } = world
  const idle = await Promise.all(
    sites.map(async (site) => {
      const customer = new Customer(world, `bystander-${site.id}`, dice.pick(owners), dice)
      await customer.order(site)
      if (customer.server?.status !== null) throw new Error('A bystander could not be installed.')
      return customer.server.vmid
    }),
  )
  for (const [index, { simulated }] of sites.entries()) {
    const vmid = 106 + 4 * index
    const marker = { installationId: randomUUID(), serverUuid: randomUUID(), vmid }
    simulated.plant(vmid, 'tidy', { config: { description: describeWith(marker) } })
    simulated.plant(vmid + 2, 'legacy')
  }

  const { id: installation } = await world.records.read(({ query }) =>
    query.selectFrom('installation').select('id').executeTakeFirstOrThrow(),
  )
  const isBystander = ({ vmid, lock, config }: SimulatedMachine): boolean =>
    idle.includes(vmid) || (lock !== 'clone' && !config.description?.includes(installation))
  const bystandersOn = (node: SimulatedNode): SimulatedMachine[] =>
    node.machines().filter(isBystander)

  for (const { simulated } of sites) {
    simulated.onRequest((request) => {
      const vmid = writtenVmid(request)
      if (vmid && bystandersOn(simulated).some((vm) => vm.vmid === vmid)) {
        tally.findings.push(`Another owner's VM got ${request.method} ${request.path}.`)
      }
    })
  }

  const before = sites.map(({ simulated }) => ({ simulated, vms: bystandersOn(simulated) }))
  return () => {
    for (const { simulated, vms } of before) {
      const now = simulated.machines()
      for (const vm of vms.filter((old) => !now.some((each) => isDeepStrictEqual(each, old)))) {
        tally.findings.push(`Another owner's VM ${vm.vmid} has changed or is gone.`)
      }
    }
  }
}

/** NaN for a read, and for a clone, whose path names the template. */
function writtenVmid({ method, path, parameters }: ApiRequest): number {
  if (method === 'GET' || path.endsWith('/clone')) return Number.NaN
  return Number(/\/qemu\/(\d+)/.exec(path)?.[1] ?? parameters.vmid)
}
