/** Every route that is mounted, as every kind of caller. `../policies.ts` is the table. */

import { describe, expect } from 'vitest'
import { test } from '../index.ts'
import { CALLER_NAMES, outcomeOf, outcomesOf, takesTurn } from '../policies.ts'
import { expectAsIfAbsent, expectNoChange } from '../refused.ts'
import { onceGiven, partsFor, send, trespasses } from '../requests.ts'
import { ROUTES, routeNamed } from '../routes/index.ts'

const HOW_TO_ADD = `These routes have no entry in the authorization matrix. Add one for each to a file in
api/src/security/testing/routes, with its policy and a request that succeeds, such as
  'PUT /api/admin/plans/:plan': admin({ body: { name: 'New' } }),
The policies are in ../entry.ts. Then run this file with -t and the route's path`

export function checkMatrix() {
  describe('the matrix', () => {
    test.for(['panel', 'worker', 'gateway'])(
      'lists the routes of the %s, and no others',
      (name, { world }) => {
        const { routes, app } = world[name]
        const listed = ROUTES.filter(({ server, isPage }) => server === name && !isPage).map(
          (route) => route.name,
        )
        // Fastify adds a HEAD to each GET, and the GET's entry covers it.
        const mounted = routes.filter((route) => !listed.includes(route.replace(/^HEAD/, 'GET')))
        expect(mounted, HOW_TO_ADD).toEqual([])
        expect(
          listed.filter((route) => !routes.includes(route)),
          'These entries have no route. Correct or remove them in api/src/security/testing/routes',
        ).toEqual([])
        expect(
          app.server.listenerCount('upgrade'),
          'A new WebSocket needs its rows in api/src/security/testing/checks/connections.ts',
        ).toBe(name === 'worker' ? 0 : 1)
      },
    )

    test('has a row for each caller', ({ world }) => {
      expect(Object.keys(world.callers)).toEqual(CALLER_NAMES)
    })

    test('notices a write to the database, and one to the node', async ({ world }) => {
      const calling = (name: string) => () => send(world, routeNamed(name), world.callers.owner)
      await expect(
        expectNoChange(world, calling('DELETE /api/client/account/ssh-keys/:key')),
      ).rejects.toMatchObject({ actual: { tables: expect.arrayContaining(['ssh_keys']) } })
      await expect(
        expectNoChange(world, calling('PATCH /api/client/servers/:server/backups/:backup')),
      ).rejects.toMatchObject({ actual: { sent: [{ method: 'PUT' }] } })
    })
  })

  for (const route of ROUTES) {
    test(`${route.server}: ${route.name}`, async ({ world }) => {
      const position = ROUTES.filter(({ policy }) => policy === route.policy).indexOf(route)
      const callers = Object.values(world.callers).filter(({ name }) =>
        takesTurn(name, route, position),
      )
      const table = outcomesOf(route)
      const expected = Object.fromEntries(callers.map(({ name }) => [name, table[name]]))
      const allowed = callers.filter(({ name }) => expected[name] === 'ok')
      const refused = callers.filter(({ name }) => expected[name] !== 'ok')
      const outcomes = {}

      async function call(caller, given) {
        const reply = await send(world, route, caller, given)
        outcomes[caller.name] = outcomeOf(reply, route.status && [route.status])
        const read = trespasses(caller, reply)
        if (read.length > 0) outcomes[caller.name] += `, and read ${read.join(', ')}`
      }

      async function refuse(given) {
        for (const caller of refused) await call(caller, given)
        // One caller for each kind of refusal.
        for (const [status, caller] of new Map(
          refused.map((each) => [expected[each.name], each]),
        )) {
          if (route.method !== 'GET' || outcomes[caller.name] !== status) continue
          const head = await send(world, { ...route, method: 'HEAD' }, caller, given)
          expect(String(head.status), `HEAD as ${caller.name}`).toBe(status)
        }
        for (const caller of refused.filter(({ name }) => outcomes[name] === '404')) {
          const [, param] = /:(\w+)/.exec(route.path) ?? []
          await expectAsIfAbsent(world, route, caller, partsFor(world, route, caller, given), param)
        }
      }

      if (refused.length > 0) {
        await onceGiven(world, route, allowed[0], (given) =>
          expectNoChange(world, () => refuse(given)),
        )
      }
      for (const caller of allowed)
        await onceGiven(world, route, caller, (given) => call(caller, given))
      expect(outcomes).toEqual(expected)
    })
  }
}
