/** A request takes as many SQL statements for 50 rows as for one. */

import { beforeAll, describe, expect, test } from 'vitest'
import { ADMIN, onPostgres } from '../testing/index.ts'
import { ENDPOINTS } from '../web/endpoints.ts'
import { repeatsIn } from './testing/counter.ts'
import { EXEMPT } from './testing/exempt.ts'
import { READS } from './testing/reads.ts'
import { type Scene, setScene } from './testing/scene.ts'
import { carryOut, titleOf, type Trial } from './testing/trial.ts'
import { WRITES } from './testing/writes.ts'

const SERVED = new Set(ENDPOINTS.map(({ method, path }) => `${method} ${path}`))
const forBilling = (route: string) => route.replace('/api/admin/', '/api/application/')

/** Billing systems get most of them too. Their writes have the admins' handlers, or a trial of their own. */
const TRIALS = [...READS, ...WRITES].flatMap((trial, _, all) => {
  const route = forBilling(trial.route)
  const isWanted = route.startsWith('GET ') && !all.some((each) => each.route === route)
  return isWanted && SERVED.has(route) ? [trial, { ...trial, route }] : [trial]
})

function holdsAList(schema): boolean {
  if (schema.type === 'array' || schema.type === 'record') return true
  const { entries = {}, options = [], pipe = [], wrapped, getter } = schema
  // A lazy schema chooses by its input, and takes anything but a blank for its field.
  const chosen = getter?.({})
  const parts = [...Object.values(entries), ...Object.values(options), ...pipe, wrapped, chosen]
  return parts.some((part) => part?.kind === 'schema' && holdsAList(part))
}

test('each route that gives or takes a list is tried, or says why not', () => {
  const withLists = ENDPOINTS.filter(({ method, response, body, download }) =>
    method === 'GET' ? download || holdsAList(response ?? {}) : holdsAList(body ?? {}),
  ).map(({ method, path }) => `${method} ${path}`)
  const tried = new Set(TRIALS.map(({ route }) => route))
  const covered = new Set([...tried, ...EXEMPT].flatMap((route) => [route, forBilling(route)]))
  expect(withLists.filter((route) => !covered.has(route))).toEqual([])
  expect(EXEMPT.filter((route) => tried.has(route) || !withLists.includes(route))).toEqual([])
})

// The rows live in a transaction, which would hold the embedded database's only connection.
describe.skipIf(!onPostgres)('1 row and 50 take the same number of statements', () => {
  const outcomes = new Map<Trial, Promise<string[]>[]>(TRIALS.map((trial) => [trial, []]))
  let scene: Scene

  beforeAll(async () => {
    scene = await setScene()
    for (const size of [1, 50]) {
      await scene.filledTo(size, async () => {
        for (const trial of TRIALS) {
          const outcome = carryOut(scene, trial, size)
          outcomes.get(trial).push(outcome)
          await Promise.allSettled([outcome])
        }
      })
    }
    return () => scene.stop()
  }, 300_000)

  test.for(TRIALS.map((trial) => [titleOf(trial), trial]))('%s', async ([, trial]) => {
    const [forOne, forFifty] = await Promise.all(outcomes.get(trial))
    expect(forOne.length).toBeGreaterThan(0)
    expect(forFifty.length, repeatsIn(forFifty)).toBe(forOne.length)
  })

  test("an admin's page looks the session up once, apart from the calls that it preloads", async () => {
    const { statements } = await scene.counter.during(async (counted) => {
      const headers = { cookie: scene.headersFor('admin').cookie, accept: 'text/html', ...counted }
      expect(await (await fetch(`${scene.panel.url}/no-page`, { headers })).text()).toContain(
        ADMIN.email,
      )
    })
    expect(statements.filter((text) => text.includes('from "sessions"'))).toHaveLength(1)
  })
})
