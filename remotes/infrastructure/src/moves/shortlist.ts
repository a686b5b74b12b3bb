import type { MoveTarget } from '@berth/contracts'

/** Every node that fits, in the order given, and then those with the least in the way. */
export function shortlist<Target extends Pick<MoveTarget, 'obstacles'>>(
  targets: readonly Target[],
  mostRuledOut: number,
): Target[] {
  const fitting = targets.filter(({ obstacles }) => obstacles.length === 0).length
  return targets
    .toSorted((a, b) => a.obstacles.length - b.obstacles.length)
    .slice(0, fitting + mostRuledOut)
}
