import type { Driver } from '../../driver.ts'
import type { MigrationDriver, MoveObstacle } from '../../migration.ts'
import { ownDomain } from '../domains.ts'
import { Host } from '../host.ts'
import { assess, refusalFor } from './obstacles.ts'
import { settle } from './settle.ts'
import { startMove } from './transfer.ts'

const ANOTHER_KIND: MoveObstacle = {
  code: 'unrelated_target',
  message: 'A server on libvirt can move only to another libvirt node.',
}

export function migrationOf(source: Host): MigrationDriver {
  return {
    destination: source,
    async obstacles(machine, { migration: { destination } }): Promise<MoveObstacle[]> {
      const domain = await ownDomain(source, machine)
      if (!(destination instanceof Host)) return [ANOTHER_KIND]
      return (await assess(source, destination, machine, domain)).obstacles
    },
    start: async (machine, target) => startMove(source, hostOf(target), machine),
    settle: async (machine, target) => settle(source, hostOf(target), machine),
  }
}

function hostOf({ migration: { destination } }: Driver): Host {
  if (destination instanceof Host) return destination
  throw refusalFor(ANOTHER_KIND)
}
