import {
  createLocation,
  deleteLocation,
  getAccount,
  getServerState,
  listNodeAddresses,
} from '@berth/contracts'
import { describe, expect, test, vi } from 'vitest'
import { useActivity } from './activity.ts'
import { ApiError, callApi, errorMessage } from './index.ts'
import { loopbackApi } from './testing/loopback-api.ts'

const failureOf = (call) => call.then(() => expect.unreachable()).catch((error) => error)

describe('a call', () => {
  test('sends JSON with the XSRF token, and gives the raw reply', async () => {
    const { requests, page } = await loopbackApi(() => [200, { data: { id: 1, novel: true } }])
    page.cookie = 'NOT-XSRF-TOKEN=no; XSRF-TOKEN=a%3Db; other=1'
    const reply = await callApi(createLocation, { body: { short_code: 'ams' } })
    expect(reply).toEqual({ data: { id: 1, novel: true } })
    expect(requests[0]).toMatchObject({
      method: 'POST',
      url: '/api/admin/locations',
      body: '{"short_code":"ams"}',
      headers: { accept: 'application/json', 'x-xsrf-token': 'a=b' },
    })
  })

  test('without a body claims no content type, and an empty reply gives undefined', async () => {
    const { requests } = await loopbackApi(() => [204])
    expect(await callApi(deleteLocation, { params: { location: 4 } })).toBeUndefined()
    expect(requests[0].headers).not.toHaveProperty('content-type')
  })

  test('drops blank query values, but sends a null as an empty filter', async () => {
    const { requests } = await loopbackApi(() => [200, {}])
    const query = { page: 1, sort: undefined, 'filter[*]': '', 'filter[server_id]': null }
    await callApi(listNodeAddresses, { params: { node: 2 }, query })
    expect(requests[0].url).toBe('/api/admin/nodes/2/addresses?filter%5Bserver_id%5D=')
  })

  test('is sent again with the fresh token after a 419', async () => {
    const { requests, page } = await loopbackApi((_, count) => {
      page.cookie = 'XSRF-TOKEN=fresh'
      return count === 1 ? [419, { message: 'Stale.' }] : [204]
    })
    await callApi(deleteLocation, { params: { location: 4 } })
    expect(requests.map(({ headers }) => headers['x-xsrf-token'])).toEqual([undefined, 'fresh'])
  })

  test('gives up on a second 419', async () => {
    const { requests } = await loopbackApi(() => [419, { message: 'Stale.' }])
    await expect(callApi(getAccount, {})).rejects.toThrow('Stale.')
    expect(requests).toHaveLength(2)
  })

  test('ends the session on 401 alone', async () => {
    const { onSessionEnded } = await loopbackApi((_, count) => [count === 1 ? 403 : 401, {}])
    await failureOf(callApi(getAccount, {}))
    expect(onSessionEnded).not.toHaveBeenCalled()
    await failureOf(callApi(getAccount, {}))
    expect(onSessionEnded).toHaveBeenCalledOnce()
  })

  test('counts as activity while it is open, unless it is for a state', async () => {
    const open = []
    await loopbackApi(() => {
      open.push(useActivity.getState().openCalls)
      return [404, {}]
    })
    await failureOf(callApi(getAccount, {}))
    await failureOf(callApi(getServerState, { params: { server: 'aaaaaaaa' } }))
    expect(open).toEqual([1, 0])
  })
})

describe('a failure', () => {
  test.each([
    [409, { message: 'In use.', error: 'Conflict' }, 'In use.'],
    [400, { error: 'Bad Request' }, 'Bad Request'],
    [500, { error: { nested: true } }, 'errors.generic'],
    [500, '', 'errors.generic'],
    [200, '\n<!doctype html><p>Portal', 'errors.htmlReply'],
    [502, '<html>Bad Gateway</html>', 'errors.unexpectedReply'],
    [200, '{"data":', 'errors.unexpectedReply'],
  ])('with %i %j reads %j', async (status, body, message) => {
    await loopbackApi(() => [status, body])
    const error = await failureOf(callApi(getAccount, {}))
    expect(error).toBeInstanceOf(ApiError)
    expect([error.status, errorMessage(error)]).toEqual([status, message])
  })

  test('carries its code and field errors', async () => {
    const errors = { 'limits.memory': ['Too large.'] }
    await loopbackApi(() => [422, { message: 'Invalid.', code: 'invalid', errors }])
    const error = await failureOf(callApi(getAccount, {}))
    expect(error).toMatchObject({ code: 'invalid', fieldErrors: errors })
  })

  test('without any reply has the status 0', async () => {
    const { close } = await loopbackApi(() => [200])
    close()
    const error = await failureOf(callApi(getAccount, {}))
    expect(error).toMatchObject({ status: 0, message: 'errors.network' })
  })
})

describe("a server's state", () => {
  const messageFor = async (server) =>
    (await failureOf(callApi(getServerState, { params: { server } }))).message

  test('fails at once for ten seconds after a failure, for that server only', async () => {
    const { requests } = await loopbackApi(() => [503])
    vi.useFakeTimers({ toFake: ['Date'] })
    expect(await messageFor('bbbbbbbb')).toBe('errors.stateFailed')
    vi.advanceTimersByTime(9999)
    expect(await messageFor('bbbbbbbb')).toBe('errors.serverUnavailable')
    expect(requests).toHaveLength(1)
    expect(await messageFor('cccccccc')).toBe('errors.stateFailed')
    vi.advanceTimersByTime(1)
    expect(await messageFor('bbbbbbbb')).toBe('errors.stateFailed')
  })

  test('is not called unavailable when it is the panel that cannot be reached', async () => {
    const { close } = await loopbackApi(() => [200])
    close()
    await messageFor('eeeeeeee')
    expect(await messageFor('eeeeeeee')).toBe('errors.network')
  })

  test('is asked for again after a refusal', async () => {
    await loopbackApi(() => [409, { message: 'Installing.' }])
    await messageFor('dddddddd')
    expect(await messageFor('dddddddd')).toBe('Installing.')
  })
})
