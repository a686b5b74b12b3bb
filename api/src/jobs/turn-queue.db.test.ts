import { sql } from 'kysely'
import { expect } from 'vitest'
import { test } from '../testing/index.ts'

test('a turn is queued once, and a new one goes ahead of those that have waited long', async ({
  panel,
}) => {
  const { queue } = panel.services
  await queue.stopWorking()
  for (let operationId = 1; operationId <= 40; operationId++) {
    for (let again = 0; again < 2; again++)
      await queue.send({ operationId, turn: 0 }, { node_id: 1 }, 1000)
  }
  await queue.send({ operationId: 99, turn: 0 }, { node_id: 2 })
  await sql`update pgboss.job set start_after = created_on`.execute(panel.services.db.query)

  const taken: number[] = []
  queue.work(async ({ operationId }) => {
    taken.push(operationId)
  })
  await expect.poll(() => new Set(taken).size).toBe(41)
  await queue.stopWorking()

  expect(taken).toHaveLength(41)
  expect(taken.indexOf(99)).toBeLessThan(20)
})

test('eight turns are played at once, at most three for one node', async ({ panel }) => {
  const { queue } = panel.services
  await queue.stopWorking()
  // The tens are the node.
  const queued = [11, 12, 13, 14, 21, 22, 23, 24, 31, 32, 33]
  for (const operationId of queued) {
    await queue.send({ operationId, turn: 1 }, { node_id: Math.floor(operationId / 10) })
  }
  const endings = new Map<number, () => void>()
  const begun = () => [...endings.keys()]

  queue.work(({ operationId }) => new Promise((end) => endings.set(operationId, end)))
  await expect.poll(begun).toEqual([11, 12, 13, 21, 22, 23, 31, 32])
  endings.get(21)!()
  await expect.poll(() => begun().slice(8)).toEqual([24])
  endings.get(31)!()
  await expect.poll(() => begun().slice(8)).toEqual([24, 33])

  const stopped = queue.stopWorking()
  for (const end of endings.values()) end()
  await stopped
  expect(begun()).not.toContain(14)
})
