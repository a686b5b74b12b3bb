/** Where on a node that the panel does not know the scratch VM goes. */

import { obstaclesIn } from '../../drivers/conformance/areas/host.ts'
import { type FoundMember, type FoundStorage, purposeByName } from '../../drivers/discovery.ts'
import {
  type DriverOptions,
  type NodeAccess,
  type Places,
  withDriver,
} from '../../features/nodes/settings.ts'
import { StartupError } from '../../startup-error.ts'
import { noSuch } from './input.ts'
import type { Subject } from './subjects.ts'

const UNCHOSEN: Places = { vm_storage: '', backup_storage: null, iso_storage: null, network: '' }

/** Without `memberName`, the member that answers. Where it has what `like` names, that is taken. */
export async function discovered(
  access: NodeAccess,
  options: DriverOptions,
  { memberName, like = UNCHOSEN }: { memberName?: string; like?: Places },
): Promise<Subject> {
  const { members, findings } = await withDriver({ ...access, ...UNCHOSEN }, options, (driver) =>
    driver.discovery.cluster(),
  )
  if (members.length === 0)
    throw new StartupError(`The node is not ready. ${obstaclesIn(findings)}`)
  const member = members.find(({ name, isEntry }) => (memberName ? name === memberName : isEntry))
  if (!member)
    throw noSuch(
      'member',
      memberName ?? '',
      members.map(({ name }) => name),
    )

  const vm_storage = storageFor('disks', member, like.vm_storage)
  const network = member.bridges.find((name) => name === like.network) ?? member.bridges[0]
  if (!vm_storage || !network) {
    throw new StartupError(`${member.name} is not ready. ${obstaclesIn(member.findings)}`)
  }
  const places = {
    vm_storage,
    network,
    backup_storage: storageFor('backups', member, like.backup_storage),
    iso_storage: storageFor('isos', member, like.iso_storage),
  }
  const reach = access.driver === 'libvirt' ? access : { ...access, cluster: member.name }
  return { name: member.name, settings: { ...reach, ...places } }
}

/** The preferred one, else the roomiest whose name suggests the content, else the roomiest. */
export function storageFor(
  content: FoundStorage['holds'][number],
  { storages }: Pick<FoundMember, 'storages'>,
  preferred: string | null,
): string | null {
  const fitting = storages
    .filter(({ holds }) => holds.includes(content))
    .toSorted((a, b) => b.freeBytes - a.freeBytes)
    .map(({ id }) => id)
  if (preferred && fitting.includes(preferred)) return preferred
  return fitting.find((id) => purposeByName(id) === content) ?? fitting[0] ?? null
}
