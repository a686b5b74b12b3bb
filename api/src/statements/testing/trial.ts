import { sql } from 'kysely'
import { expect } from 'vitest'
import { send } from '../../security/testing/requests.ts'
import type { Parts } from '../../security/testing/entry.ts'
import { ROUTES } from '../../security/testing/routes/index.ts'
import type { Scene } from './scene.ts'

const MOST_ATTEMPTS = 10

/** One request, to be sent for 1 row and for 50. */
export interface Trial {
  /** As in the authorization matrix, whose request it starts from. */
  route: string
  /** Tells the trials of one route apart. */
  variant?: string
  /** Makes what the scene lacks, and gives what the request differs in. It is undone with the call. */
  given?: (scene: Scene, size: number) => Promise<Parts | void> | Parts | void
  /** How many rows the request dealt with. Null asks for another attempt. */
  rows: (text: string, scene: Scene) => number | null | Promise<number>
  /** Where that cannot be 1, or cannot be 50. */
  least?: number
  most?: number
}

export function titleOf({ route, variant }: Trial) {
  return variant ? `${route}, ${variant}` : route
}

/** Gives the statements that the request took. Call it in a scene that is filled to that size. */
export async function carryOut(scene: Scene, trial: Trial, size: number): Promise<string[]> {
  const { db, counter } = scene
  const [method, path] = trial.route.split(' ')
  const known = ROUTES.find(({ name }) => name === trial.route)
  const route = {
    method,
    path,
    server: 'panel',
    parts: method === 'GET' && known ? known.parts : () => ({}),
  }
  const expected = Math.min(Math.max(size, trial.least ?? 1), trial.most ?? size + 1)

  await sql`savepoint trial`.execute(db.query)
  try {
    const parts = (await trial.given?.(scene, size)) ?? {}
    for (let attempt = 1; ; attempt++) {
      const { reply, statements } = await counter.during((counted) => {
        const headers = { ...scene.headersFor(callerOf(path)), ...counted }
        return send(scene, route, { headers, customer: scene }, parts)
      })
      expect(reply.status, reply.text).toBeLessThan(300)
      const rows = await trial.rows(reply.text, scene)
      if (rows === null && attempt < MOST_ATTEMPTS) continue
      expect(rows, 'rows').toBe(expected)
      return statements
    }
  } finally {
    await sql`rollback to savepoint trial`.execute(db.query)
  }
}

function callerOf(path: string) {
  if (path === '/api/metrics') return 'scraper'
  if (path.startsWith('/api/application/')) return 'billing'
  return /^(\/api)?\/admin/.test(path) ? 'admin' : 'customer'
}

/** Counts the list at this path of a reply's `data`. */
export function at(path = '') {
  const keys = path.split('.').filter(Boolean)
  return (text: string): number =>
    keys.reduce((part, key) => part[key], JSON.parse(text).data).length
}

export function numbersTo(size: number, first = 1) {
  return Array.from({ length: size }, (_, index) => first + index)
}
