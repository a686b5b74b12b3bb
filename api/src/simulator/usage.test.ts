import { expect, test } from 'vitest'
import { stoppedGuest } from './inventory.ts'
import { usageOf } from './usage.ts'

test("a running VM's figures keep changing within their bounds", () => {
  const guest = { ...stoppedGuest(100, {}), status: 'running' as const }
  const usages = Array.from({ length: 20 }, (_, round) => usageOf(guest, round * 7000))
  for (const shares of [usages.map(({ cpu }) => cpu), usages.map((one) => one.mem / one.maxmem)]) {
    expect(shares.filter((share) => share <= 0 || share >= 1)).toEqual([])
    expect(new Set(shares).size).toBe(20)
  }
})
