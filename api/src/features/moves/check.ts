import type { MoveTarget } from '@berth/contracts'
import pMap from 'p-map'
import { DriverError } from '../../drivers/driver.ts'
import type { Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { spare } from '../nodes/capacity.ts'
import { byFit } from '../placement/choose.ts'
import type { ServerRow } from '../servers/store.ts'
import { askedObstacles, type Inquiry, prepareInquiry } from './asked.ts'
import { recordedTargets, refusalToMove, type Target } from './recorded.ts'

const TARGETS_AT_ONCE = 8

export interface Check {
  refusal: Refusal | null
  /** The best first. */
  targets: Target[]
}

export async function checkTargets(
  services: Services,
  server: ServerRow,
  only?: Parameters<typeof recordedTargets>[2],
): Promise<Check> {
  const refusal = await refusalToMove(services.db, server)
  const recorded = await recordedTargets(services.db, server, only)
  if (refusal) return { refusal, targets: recorded.toSorted(byMerit) }

  const inquiry = await prepareInquiry(
    services,
    server,
    recorded.map(({ node }) => node),
  )
  const targets = await pMap(recorded, (target) => withAnswers(inquiry, target), {
    concurrency: TARGETS_AT_ONCE,
  })
  return { refusal, targets: targets.toSorted(byMerit) }
}

async function withAnswers(inquiry: Inquiry, target: Target): Promise<Target> {
  const { node } = target
  if (node.health.state === 'offline' || node.maintenance) return target
  const asked = await askedObstacles(inquiry, node).catch((error: unknown) => {
    if (error instanceof DriverError) return [error.message]
    throw error
  })
  return { ...target, obstacles: [...asked, ...target.obstacles] }
}

/** As a new server is placed, except that a node where nothing changes for it comes first. */
function byMerit(a: Target, b: Target): number {
  const flaw = ({ obstacles, warnings }: Target): number =>
    obstacles.length > 0 ? 2 : Math.min(warnings.length, 1)
  return flaw(a) - flaw(b) || byFit(a.node, b.node)
}

export function presentTarget({ node, obstacles, warnings }: Target): MoveTarget {
  return {
    ...node,
    memory_free: Math.max(0, spare(node, 'memory')),
    disk_free: Math.max(0, spare(node, 'disk')),
    obstacles,
    warnings,
  }
}
