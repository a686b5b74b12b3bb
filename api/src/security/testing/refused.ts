import { expect } from 'vitest'
import type { Caller } from './callers.ts'
import type { Parts } from './entry.ts'
import { tablesWrittenBy } from './rehearsal.ts'
import { send } from './requests.ts'
import type { Route } from './routes/index.ts'
import type { World } from './world.ts'

/** An id of the same form, which no row has. */
export function absentLike(id: unknown) {
  return typeof id === 'number' ? 999_999 : `eeeeeeee${String(id).slice(8)}`
}

/** Fails if `work` writes to the database or to a node. */
export async function expectNoChange(world: World, work: () => Promise<unknown>) {
  const { db, simulated } = world
  const before = simulated.requests.length
  const tables = await world.rehearse(() => tablesWrittenBy(db, work))
  const sent = simulated.requests.slice(before).filter(({ method }) => method !== 'GET')
  expect({ tables, sent }, 'what the refused calls changed').toEqual({ tables: [], sent: [] })
}

/** The reply for a row that is not the caller's must not tell that there is one. */
export async function expectAsIfAbsent(
  world: World,
  route: Route,
  caller: Caller,
  parts: Parts,
  param: string,
) {
  const absent = { params: { [param]: absentLike(parts.params[param]) } }
  const hidden = await send(world, route, caller, parts)
  const missing = await send(world, route, caller, parts, absent)
  const asked = `${route.name} as ${caller.name}, with another's :${param}`
  expect([hidden.status, hidden.text], asked).toEqual([404, missing.text])
}
