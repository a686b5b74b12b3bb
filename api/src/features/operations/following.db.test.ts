import { expect } from 'vitest'
import { settled, test } from '../../testing/index.ts'

const HOUR = 3_600_000

test('running tasks take no turns and share their requests, and their end brings the next turn', async ({
  panel,
  admin,
  site,
  hurry,
}) => {
  hurry({ recheck: HOUR })
  const { faults, requests } = site.simulated
  const clones = [faults.holdNextTask('qmclone'), faults.holdNextTask('qmclone')]
  const servers = [await site.create(), await site.create()]
  const operations = () =>
    panel.services.db.query
      .selectFrom('operations')
      .select(['turn', 'turn_taken'])
      .orderBy('id')
      .execute()
  await Promise.all(clones.map(({ started }) => started))
  await expect.poll(operations).toMatchObject([{ turn_taken: false }, { turn_taken: false }])

  const [before, earlier] = [await operations(), requests.length]
  const asked = () => requests.slice(earlier).filter(({ path }) => path.includes('/tasks'))
  await expect.poll(() => asked().length).toBeGreaterThan(3)
  expect(asked().filter(({ parameters }) => parameters.source !== 'active')).toEqual([])
  expect(await operations()).toEqual(before)

  for (const clone of clones) clone.release()
  for (const server of servers) expect(await settled(admin, server)).toMatchObject({ status: null })
})
