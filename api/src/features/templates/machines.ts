import type { TemplateMachine } from '@berth/contracts'
import type { Services } from '../../services.ts'
import { suggestTemplates } from '../node-setup/suggestions.ts'
import { nodeRow } from '../nodes/store.ts'

export async function templateMachinesOf(
  { db, drivers }: Services,
  nodeId: number,
): Promise<TemplateMachine[]> {
  const driver = await drivers.forNode((await nodeRow(db, nodeId)).id)
  const machines = await driver.discovery.templates()
  const ownNames = new Map(machines.map(({ vmid, name }) => [vmid, name]))
  return suggestTemplates(machines).map(({ vmid, disk, obstacle, ...suggestion }) => ({
    vmid,
    name: ownNames.get(vmid) ?? '',
    disk,
    obstacle: obstacle?.code ?? null,
    suggestion,
  }))
}
