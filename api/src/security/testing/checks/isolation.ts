/** Callers whom the matrix lets in, naming rows that are not theirs. */

import { describe, expect } from 'vitest'
import { json } from '../../../database/database.ts'
import { ENDPOINTS } from '../../../web/endpoints.ts'
import { test } from '../index.ts'
import { outcomesOf } from '../policies.ts'
import { absentLike, expectAsIfAbsent, expectNoChange } from '../refused.ts'
import { onceGiven, partsFor, send, trespasses } from '../requests.ts'
import { ROUTES, routeNamed } from '../routes/index.ts'

const CUSTOMERS_ROUTES = ROUTES.filter(({ path }) => path.startsWith('/api/client/'))

function paramsOf({ path }): string[] {
  return [...path.matchAll(/:(\w+)/g)].map(([, name]) => name)
}

function routesWhere(wanted: (route) => boolean, among = ROUTES) {
  const routes = among.filter(wanted)
  expect(routes).not.toEqual([])
  return routes
}

export function checkIsolation() {
  describe('an id in a path', () => {
    test("finds no other's server, in any spelling", async ({ world }) => {
      const { uuid, uuid_short, internal_id } = world.owner.server
      await expectNoChange(world, async () => {
        for (const route of routesWhere(({ path }) => path.includes(':server'), CUSTOMERS_ROUTES)) {
          for (const server of [uuid_short, uuid.toUpperCase(), internal_id]) {
            const parts = { params: { server } }
            await expectAsIfAbsent(world, route, world.callers.stranger, parts, 'server')
          }
        }
      })
    })

    test("finds no other's row under the caller's own server", async ({ world }) => {
      const { callers, owner, stranger, spare, ids } = world
      await expectNoChange(world, async () => {
        for (const route of routesWhere((each) => paramsOf(each).length > 1, CUSTOMERS_ROUTES)) {
          for (const [caller, { uuid: server }] of [
            [callers.stranger, stranger.server],
            [callers.otherServerToken, spare],
          ]) {
            // The world's ISO is a hidden one.
            const parts = { params: { ...ids, ...owner.ids, server } }
            await expectAsIfAbsent(world, route, caller, parts, paramsOf(route).at(-1))
          }
        }
      })
    })

    test('finds no row under another parent, even for an admin', async ({ world }) => {
      const { callers, emptyIds, stranger } = world
      const others = { ...emptyIds, operation: stranger.ids.operation }
      const nested = ({ path }) => /^\/api\/admin\/.*:.*:/.test(path)
      await expectNoChange(world, async () => {
        for (const route of routesWhere(nested)) {
          for (const parent of paramsOf(route).slice(0, -1)) {
            expect(others, 'Add a second row of this kind to `emptyIds`').toHaveProperty(parent)
            const parts = { params: { [parent]: others[parent] }, body: { order: [1] } }
            const reply = await send(world, route, callers.admin, parts)
            expect(reply.status, `${route.name} under another :${parent}`).toBe(404)
          }
        }
      })
    })

    test("takes no API token into an admin's account", async ({ world }) => {
      const { callers, otherAdmin } = world
      const aboutUsers = ({ method, path }) => method !== 'GET' && path.includes('/:user')
      await expectNoChange(world, async () => {
        for (const route of routesWhere(aboutUsers)) {
          const reply = await send(world, route, callers.adminToken, {
            params: { user: otherAdmin.id },
          })
          expect(reply.code, route.name).toBe('token_admin_account')
        }
      })
    })

    test('tells no kind of token by the route of the other', async ({ world }) => {
      const { callers, owner, adminToken } = world
      await expectNoChange(world, async () => {
        for (const [name, token] of [
          ['DELETE /api/admin/tokens/:token', owner.ids.token],
          ['DELETE /api/client/account/tokens/:token', adminToken.id],
        ]) {
          const parts = { params: { token } }
          await expectAsIfAbsent(world, routeNamed(name), callers.admin, parts, 'token')
        }
      })
    })

    test("lets a coterm neither keep nor end another's console", async ({ world }) => {
      const { coterm, otherCoterm } = world.callers
      for (const route of routesWhere(({ path }) => path.includes('/:console'))) {
        await onceGiven(world, route, coterm, (given) =>
          expectNoChange(world, async () => {
            const { status, text } = await send(world, route, otherCoterm, given)
            const absent = await send(world, route, otherCoterm, { params: { console: 999_999 } })
            expect(absent).toMatchObject({ status, text })
          }),
        )
      }
    })
  })

  test("an id in a body is refused if it is not the caller's, as if nothing had it", async ({
    world,
  }) => {
    const { callers, stranger, spare, hiddenTemplate } = world
    const SERVER = 'POST /api/client/servers/:server'
    const cases = [
      [
        'POST /api/client/account/tokens',
        callers.stranger,
        spare.uuid,
        (id) => ({ servers: [id] }),
      ],
      ['POST /api/client/account/tokens', callers.admin, spare.uuid, (id) => ({ servers: [id] })],
      [
        `${SERVER}/settings/reinstall`,
        callers.owner,
        hiddenTemplate.uuid,
        (id) => ({ template_uuid: id }),
      ],
      [
        `${SERVER}/retry-installation`,
        callers.owner,
        hiddenTemplate.uuid,
        (id) => ({ template_uuid: id }),
      ],
      [
        'POST /api/application/users/:user/generate-sso-token',
        callers.adminToken,
        stranger.server.uuid,
        (id) => ({ server: id }),
      ],
    ] as const

    for (const [name, caller, id, bodyWith] of cases) {
      const route = routeNamed(name)
      await onceGiven(world, route, caller, () =>
        expectNoChange(world, async () => {
          const hidden = await send(world, route, caller, { body: bodyWith(id) })
          const absent = await send(world, route, caller, { body: bodyWith(absentLike(id)) })
          expect([hidden.status, hidden.text.replaceAll(id, absentLike(id))], name).toEqual([
            422,
            absent.text,
          ])
        }),
      )
    }
  })

  test("no filter or `include` of a customer's list finds or counts another's rows", async ({
    world,
  }) => {
    const { callers, owner } = world
    const values = [owner.server.name, owner.server.uuid, owner.server.id, owner.email]
    const widening = ['include', 'type', 'user_id', 'filter[user_id]']
    const isList = ({ method, policy, forReal }) =>
      method === 'GET' && !forReal && ['user', 'account'].includes(policy)

    for (const route of routesWhere(isList, CUSTOMERS_ROUTES)) {
      const { query } = ENDPOINTS.find(({ method, path }) => `${method} ${path}` === route.name)
      const filters = Object.keys(query?.entries ?? {}).filter((key) => key.startsWith('filter['))
      const queries = [
        ...filters.flatMap((key) => values.map((value) => ({ [key]: value }))),
        ...widening.flatMap((key) => ['all', 'user,node', owner.id].map((to) => ({ [key]: to }))),
      ]
      for (const caller of [callers.stranger, callers.otherServerToken, callers.adminsOwnToken]) {
        if (outcomesOf(route)[caller.name] !== 'ok') continue
        for (const each of query ? queries : []) {
          const reply = await send(world, route, caller, { query: each })
          const asked = `${reply.url} as ${caller.name}`
          expect(trespasses(caller, reply), asked).toEqual([])
          if (filters.some((key) => key in each))
            expect(reply.text, asked).not.toMatch(/"total":[1-9]/)
        }
      }
    }
  })

  describe("another caller's Idempotency-Key", () => {
    const withKey = (caller) => ({
      ...caller,
      headers: { ...caller.headers, 'idempotency-key': 'k' },
    })
    const creating = ROUTES.filter(
      ({ name, forReal }) =>
        !forReal &&
        ENDPOINTS.some(({ method, path, creates }) => creates && `${method} ${path}` === name),
    )

    test('replays nothing to those whom the route refuses', async ({ world }) => {
      for (const route of routesWhere(({ path }) => !path.includes('/application/'), creating)) {
        const expected = outcomesOf(route)
        const callers = Object.values(world.callers)
        const first = callers.find(({ name }) => expected[name] === 'ok')
        // Keys are kept by user, so these share the first caller's.
        const sameUser = ['otherServerToken', 'ownerReadToken', 'adminReadToken', 'adminsOwnToken']
        await onceGiven(world, route, first, async (made) => {
          const given = partsFor(world, route, first, made)
          const reply = await send(world, route, withKey(first), given)
          expect(await send(world, route, withKey(first), given), route.name).toEqual(reply)
          expect(reply.status, route.name).toBe(200)
          for (const name of ['stranger', 'adminToken', ...sameUser]) {
            if (expected[name] === 'ok') continue
            const { status } = await send(world, route, withKey(world.callers[name]), given)
            expect(String(status), `${route.name} as ${name}`).toBe(expected[name])
          }
        })
      }
    })

    test('gives another user a reply of their own', async ({ world }) => {
      const route = routeNamed('POST /api/client/account/tokens')
      await world.rehearse(async () => {
        const first = await send(world, route, withKey(world.callers.owner))
        const second = await send(world, route, withKey(world.callers.stranger))
        expect([first.status, second.status]).toEqual([200, 200])
        expect(second.text).not.toBe(first.text)
      })
    })
  })

  test("a customer learns only those of a node's limitations that their pages need", async ({
    world,
  }) => {
    const { db, callers, owner } = world
    const features = ['coterm', 'vlan', 'acceleration', 'speed_limit', 'backup_compression.lzo']
    const shownTo = async ({ client }) => {
      const { limitations } = await client.get(`/api/client/servers/${owner.server.uuid}`)
      return limitations.map(({ feature }) => feature)
    }
    await world.rehearse(async () => {
      const limitations = json(features.map((feature) => ({ feature, reason: 'It cannot.' })))
      await db.query.updateTable('nodes').set({ limitations }).execute()
      expect(await shownTo(callers.admin)).toEqual(features)
      expect(await shownTo(callers.owner)).toEqual(['speed_limit', 'backup_compression.lzo'])
    })
  })

  test('a refused token is told the cause', async ({ world }) => {
    const { callers, adminToken } = world
    const bearing = (text: string) => ({ ...callers.visitor, headers: { authorization: text } })
    const route = routeNamed('POST /api/application/plans')
    for (const [caller, code, cause] of [
      [callers.admin, 'token_missing', 'no browser session'],
      [callers.expiredAdminToken, 'token_expired', 'has expired'],
      [callers.revokedAdminToken, 'token_revoked', 'has been revoked'],
      [callers.formerAdminToken, 'token_revoked', 'has been revoked'],
      [callers.adminReadToken, 'token_read_only', 'is read-only'],
      [callers.guessedToken, 'token_unknown', 'no such API token'],
      [callers.ownerToken, 'token_out_of_scope', 'only under /api/client'],
      [bearing(adminToken.plain_text_token), 'token_malformed', 'is malformed'],
    ]) {
      const reply = await send(world, route, caller)
      expect(reply).toMatchObject({ code, text: expect.stringContaining(cause) })
    }

    const { token_id, token } = world.coterm
    for (const [text, status] of [
      [`${token_id}|${'0'.repeat(64)}`, 401],
      [`${'0'.repeat(16)}|${token}`, 401],
      [token, 400],
    ]) {
      const checkIn = routeNamed('POST /api/coterm/check-in')
      expect((await send(world, checkIn, bearing(`Bearer ${text}`))).status).toBe(status)
    }
  })
}
