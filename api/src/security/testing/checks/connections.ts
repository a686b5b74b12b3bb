/** What stays open: the event stream, and consoles at the panel and at a gateway. */

import { describe, expect, onTestFinished } from 'vitest'
import { WebSocket } from 'ws'
import { ticketFor, watchSocket } from '../../../features/consoles/testing/viewer.ts'
import { signViewerToken } from '../../../features/coterms/viewer-token.ts'
import { addCustomerToken, signIn } from '../../../testing/index.ts'
import { headersOf, signOn } from '../callers.ts'
import { addAccount } from '../customers.ts'
import { test } from '../index.ts'
import { outcomesOf } from '../policies.ts'
import { mark } from '../stage.ts'

function open(url: string, ticket: string | null, headers = {}) {
  const protocols = ticket === null ? [] : ['berth.console', `ticket.${ticket}`]
  return watchSocket(new WebSocket(url, protocols, { origin: new URL(url).origin, headers }))
}

async function outcomeOf(viewer) {
  const outcome = await viewer.outcome
  viewer.socket.terminate()
  return outcome
}

async function listening(client) {
  const stream = await client.listen()
  onTestFinished(() => stream.close())
  return stream
}

function each(callers: object, value: (caller) => unknown) {
  return Object.fromEntries(Object.values(callers).map((caller) => [caller.name, value(caller)]))
}

export function checkConnections() {
  describe('a console', () => {
    test("opens at the panel for the ticket's own session alone", async ({ world }) => {
      const { panel, callers, owner } = world
      const { path, ticket } = await ticketFor(owner.client, owner.server)
      const hasSession = outcomesOf({ policy: 'account', method: 'GET' })
      const { owner: holder, ...others } = callers

      const outcomes = {}
      for (const { name, headers } of [...Object.values(others), holder]) {
        outcomes[name] = await outcomeOf(open(panel.url + path, ticket, headers))
      }
      expect(outcomes).toEqual({
        ...each(others, ({ name }) => (hasSession[name] === 'ok' ? 'bad_ticket' : 'signed_out')),
        owner: 'ready',
      })
    })

    test("opens at a gateway for a viewer's token, and for no credential of the panel's", async ({
      world,
    }) => {
      const { gateway, callers, owner } = world
      const outcomes = {}
      for (const { name, headers } of Object.values(callers)) {
        outcomes[name] = await outcomeOf(open(`${gateway.url}/ws`, null, headers))
      }
      expect(outcomes).toEqual(each(callers, () => 'Unexpected server response: 401'))

      const { token, ticket } = await ticketFor(owner.client, owner.server)
      expect(await outcomeOf(open(`${gateway.url}/ws`, ticket))).toBe('gateway_unavailable')
      expect(await outcomeOf(open(`${gateway.url}/ws`, token))).toBe('ready')
      expect(await outcomeOf(open(`${gateway.url}/ws`, token))).toBe('bad_ticket')
    })

    test("opens for no ticket that is another server's, even if a coterm signs it", async ({
      world,
    }) => {
      const { panel, gateway, coterm, owner, stranger } = world
      const { path, ticket } = await ticketFor(stranger.client, stranger.server)
      const crossed = panel.url + path.replace(stranger.server.uuid, owner.server.uuid)
      expect(await outcomeOf(open(crossed, ticket, headersOf(stranger.client)))).toBe('bad_ticket')

      const claims = {
        server_uuid: owner.server.uuid,
        console_type: 'xtermjs',
        jti: ticket,
      } as const
      const forged = await signViewerToken(coterm.token, claims)
      expect(await outcomeOf(open(`${gateway.url}/ws`, forged))).toBe('bad_ticket')
    })
  })

  test('an event stream names only the servers that its caller may see', async ({ world }) => {
    const { root, callers, owner, stranger, suspended, spare } = world
    const admitted = outcomesOf({ policy: 'user', method: 'GET' })
    const listeners = Object.values(callers).filter(({ name }) => admitted[name] === 'ok')
    const streams = await Promise.all(listeners.map(({ client }) => listening(client)))
    const servers = [owner.server, spare, stranger.server, suspended.server]
    const namedIn = ({ changes }) =>
      servers.filter(({ uuid }) => JSON.stringify(changes).includes(uuid))

    for (const { uuid } of servers) {
      await root.ok('PATCH', `/api/admin/servers/${uuid}`, { description: mark('text') })
    }
    await root.ok('POST', '/api/admin/locations', { short_code: mark('place') })
    // The feed hands a change to every stream at once, so the admin's is the last to wait for.
    const admins = streams[listeners.indexOf(callers.admin)]
    await expect.poll(() => admins.changes).toContainEqual({ resource: 'location' })

    for (const [at, { name, blindTo }] of listeners.entries()) {
      const visible = servers.filter(({ uuid }) => !blindTo.includes(uuid))
      await expect.poll(() => namedIn(streams[at]), { message: name }).toEqual(visible)
      if (blindTo.length > 0)
        expect(streams[at].changes).not.toContainEqual({ resource: 'location' })
    }
  })

  describe('what a user has open', () => {
    const SESSION = ['stream', 'console', 'gateway']
    const patch = (fields) => (s) => s.root.ok('PATCH', `/api/admin/users/${s.user.id}`, fields)

    /** Each loss, what it ends, and the reason that a console gives. */
    const LOSSES = {
      'signing out': {
        lose: ({ browser }) => browser.ok('POST', '/auth/logout'),
        ends: SESSION,
      },
      'the end of the session from another': {
        lose: ({ user }) => user.client.ok('POST', '/api/client/account/sessions/revoke-others'),
        ends: SESSION,
      },
      'a new password': {
        lose: patch({ password: 'another long password' }),
        ends: [...SESSION, 'tokenStream'],
      },
      'the revocation of the token': {
        lose: ({ user, token }) =>
          user.client.ok('DELETE', `/api/client/account/tokens/${token.id}`),
        ends: ['tokenStream'],
      },
      'the hand-over of the server': {
        lose: ({ giveTo, owner }) => giveTo(owner),
        ends: ['console', 'gateway', 'tokenStream'],
        reason: 'owner_changed',
      },
      'a promotion after single sign-on': {
        bySignOn: true,
        lose: patch({ root_admin: true }),
        ends: SESSION,
      },
      'a demotion': {
        root_admin: true,
        lose: patch({ root_admin: false }),
        ends: SESSION,
        reason: 'no_longer_admin',
      },
    }

    test.for(Object.keys(LOSSES))('ends with %s', async (name, { world }) => {
      const { lose, ends, reason = 'signed_out', bySignOn, root_admin } = LOSSES[name]
      const { panel, gateway, root, spare, owner } = world
      const giveTo = ({ id }) =>
        root.ok('PATCH', `/api/admin/servers/${spare.uuid}`, { user_id: id })
      const user = await addAccount(world, root, mark('user'), { root_admin })
      await giveTo(user)
      onTestFinished(() => giveTo(owner))
      const browser = await (bySignOn
        ? signOn(world.adminToken.client, user.id)
        : signIn(panel.url, user.credentials))
      const token = await addCustomerToken(user, { servers: [spare.uuid] })

      const [direct, relayed] = [
        await ticketFor(browser, spare),
        await ticketFor(browser, spare, 'novnc'),
      ]
      const streams = {
        stream: await listening(browser),
        tokenStream: await listening(token.client),
      }
      const viewers = {
        console: open(panel.url + direct.path, direct.ticket, headersOf(browser)),
        gateway: open(`${gateway.url}/ws`, relayed.token),
      }
      for (const { outcome } of Object.values(viewers)) expect(await outcome).toBe('ready')
      expect(Object.values(streams).map(({ ended }) => ended)).toEqual([false, false])

      await lose({ ...world, user, browser, token, giveTo })
      for (const what of ends) {
        if (what in streams)
          await expect.poll(() => streams[what].ended, { message: what }).toBe(true)
        else expect(await viewers[what].ending, what).toBe(reason)
      }
    })
  })
}
