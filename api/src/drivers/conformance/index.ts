/** What every driver must do. Tests run it on each driver, and `berth node check` on a real node. */

import { adoption } from './areas/adoption.ts'
import { backups } from './areas/backups.ts'
import { consoles } from './areas/consoles.ts'
import { downloads } from './areas/downloads.ts'
import { firewall } from './areas/firewall.ts'
import { guards } from './areas/guards.ts'
import { guest } from './areas/guest.ts'
import { host } from './areas/host.ts'
import { media } from './areas/media.ts'
import { moves } from './areas/moves.ts'
import { network } from './areas/network.ts'
import { power } from './areas/power.ts'
import { provisioning } from './areas/provisioning.ts'
import { removal } from './areas/removal.ts'
import { snapshots } from './areas/snapshots.ts'
import { statistics } from './areas/statistics.ts'
import { tasks } from './areas/tasks.ts'
import type { Area } from './check.ts'

/** Any check can run alone. In this order they need the fewest boots. */
export const AREAS: readonly Area[] = [
  host,
  provisioning,
  tasks,
  guards,
  downloads,
  guest,
  consoles,
  media,
  adoption,
  moves,
  snapshots,
  backups,
  power,
  network,
  statistics,
  // Late, since libvirt takes a second to load a filter at each start.
  firewall,
  removal,
]
