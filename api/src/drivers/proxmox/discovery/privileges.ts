import type { Finding } from '@berth/contracts'
import { finding } from '../../discovery.ts'
import type { Client } from '../client.ts'
import { lackingAt } from '../privileges.ts'
import { ISO_PRIVILEGES, MOVE_PRIVILEGES, machinePrivileges, ROLE } from '../role.ts'
import { grantCommands } from './commands.ts'

/** One command fixes them all, so only the gravest is given. */
export async function privilegeFindings(client: Client, majorVersion: number): Promise<Finding[]> {
  const lacking = async (needed: Record<string, string[]>): Promise<string[]> => {
    const paths = Object.entries(needed)
    return (await Promise.all(paths.map(([path, names]) => lackingAt(client, path, names)))).flat()
  }
  const forMachines = machinePrivileges(majorVersion)
  const [essential, onPaths, forIsos, forMoves] = await Promise.all([
    lacking({ '/vms': forMachines, '/': ROLE.node }),
    // No blocker: they may have been granted on single storages and bridges instead.
    lacking({ '/storage': ROLE.storage, '/sdn/zones': ROLE.bridge }),
    lacking({ '/nodes': ISO_PRIVILEGES.node, '/storage': ISO_PRIVILEGES.storage }),
    lacking({ '/vms': MOVE_PRIVILEGES }),
  ])

  const { tokenId } = client.connection
  const fix = grantCommands(tokenId, majorVersion)
  const all = [...essential, ...onPaths, ...forIsos, ...forMoves]
  if (essential.length === forMachines.length + ROLE.node.length) {
    return [finding('blocker', 'no_privileges', fix, [tokenId])]
  }
  if (essential.length > 0) return [finding('blocker', 'privileges', fix, all)]
  if (onPaths.length > 0) return [finding('warning', 'path_privileges', fix, all)]
  if (forIsos.length > 0) return [finding('warning', 'iso_privileges', fix, all)]
  return all.length > 0 ? [finding('warning', 'move_privileges', fix, all)] : []
}
