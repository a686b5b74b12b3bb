import { urlFor } from '@berth/contracts'
import { request } from 'undici'
import type { Caller } from './callers.ts'
import type { Parts } from './entry.ts'
import type { Route } from './routes/index.ts'
import type { World } from './world.ts'

/** What an entry can draw on. */
export type Scene = World &
  Pick<Caller, 'client' | 'customer'> & {
    /** For a `given` that changes what no rollback brings back. */
    afterwards?: (undo: () => unknown) => void
  }

export interface Reply {
  status: number
  text: string
  code: string | undefined
  url: string
}

function sceneFor(world: World, { client, customer }: Caller): Scene {
  return { ...world, client, customer }
}

/** `changes` take the place of the entry's parts, field by field. */
export function partsFor(world: World, route: Route, caller: Caller, ...changes: Parts[]) {
  const ids = { ...world.ids, ...caller.customer.ids }
  const all = [{ params: ids }, route.parts(sceneFor(world, caller)), ...changes]
  const merged = (part: string) => Object.assign({}, ...all.map((parts) => parts?.[part]))
  const cookie = all.findLast((parts) => parts?.cookie)?.cookie
  return { params: merged('params'), query: merged('query'), body: merged('body'), cookie }
}

/** Sends the route's request as this caller. Of an event stream it reads only the head. */
export async function send(
  world: World,
  route: Route,
  caller: Caller,
  ...changes: Parts[]
): Promise<Reply> {
  const { params, query, body, cookie } = partsFor(world, route, caller, ...changes)
  const url = urlFor(route.path.replace('*', params['*']), params, query)
  const hasBody = route.method !== 'GET' && route.method !== 'HEAD'
  const response = await request(world[route.server].url + url, {
    method: route.method,
    headers: {
      ...caller.headers,
      ...(cookie && { cookie: [caller.headers.cookie, cookie].filter(Boolean).join('; ') }),
      ...(hasBody && { 'content-type': 'application/json' }),
    },
    body: hasBody ? JSON.stringify(body) : null,
  })
  const { statusCode: status, headers } = response
  if (headers['content-type']?.includes('event-stream')) {
    response.body.on('error', () => {}).destroy()
    return { status, text: '', code: undefined, url }
  }
  const text = await response.body.text()
  return { status, text, code: /"code":"(\w+)"/.exec(text)?.[1], url }
}

/** Makes what the route needs, then calls `work` with the parts that name it. Both are undone. */
export async function onceGiven<T>(
  world: World,
  route: Route,
  caller: Caller,
  work: (given: Parts) => Promise<T>,
): Promise<T> {
  const undos = []
  const scene = { ...sceneFor(world, caller), afterwards: (undo) => undos.push(undo) }
  const both = async () => work((await route.given?.(scene)) ?? {})
  try {
    return await (route.forReal ? both() : world.rehearse(both))
  } finally {
    for (const undo of undos) undo()
  }
}

/** The marks in a reply that its caller may not read, and did not send. */
export function trespasses({ blindTo }: Caller, { text, url }: Reply) {
  return blindTo.filter((mark) => text.includes(mark) && !url.includes(mark))
}
