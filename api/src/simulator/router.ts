import type * as v from 'valibot'
import { parseParameters, Vmid } from './parameters.ts'
import { Refusal } from './refusal.ts'
import type { Simulation } from './simulation.ts'

export interface ApiRequest {
  method: string
  /** Below `/api2/json`, still percent-encoded. */
  path: string
  /** From the query and the body. */
  parameters: Record<string, string>
}

export interface Route {
  pattern: RegExp
  handle(simulation: Simulation, given: Record<string, string>): unknown
}

type Parsed<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>

/** `line` reads as in Proxmox's API viewer. Path parameters other than `node` go in `entries`. */
export function route<Entries extends v.ObjectEntries>(
  line: string,
  entries: Entries,
  handle: (simulation: Simulation, parameters: Parsed<Entries>) => unknown,
): Route {
  return {
    pattern: patternOf(line),
    handle: (simulation, given) => handle(simulation, parseParameters(entries, given)),
  }
}

/** A route below one VM, behind one privilege on it. */
export function vmRoute<Entries extends v.ObjectEntries>(
  method: string,
  subpath: string,
  privilege: string,
  entries: Entries,
  handle: (simulation: Simulation, vmid: number, parameters: Parsed<Entries>) => unknown,
): Route {
  return {
    pattern: patternOf(`${method} /nodes/{node}/qemu/{vmid}${subpath}`),
    handle(simulation, { vmid: given = '', ...rest }) {
      const { vmid } = parseParameters({ vmid: Vmid }, { vmid: given })
      simulation.require(`/vms/${vmid}`, privilege)
      return handle(simulation, vmid, parseParameters(entries, rest))
    },
  }
}

export async function dispatch(
  receiver: Simulation,
  routes: Route[],
  { method, path, parameters }: ApiRequest,
): Promise<unknown> {
  const line = `${method} ${path}`
  const found = routes.find(({ pattern }) => pattern.test(line))
  if (!found) throw new Refusal(`Method '${line}' not implemented`, 501)

  const groups = Object.entries(found.pattern.exec(line)?.groups ?? {})
  const { node: _, ...inPath } = Object.fromEntries(
    groups.map(([name, value]) => [name, decodeURIComponent(value)]),
  )
  const simulation = addressee(receiver, path)

  simulation.catchUp()
  try {
    return await found.handle(simulation, { ...parameters, ...inPath })
  } finally {
    if (method !== 'GET') simulation.save()
  }
}

/** The member that a request is for: any member forwards to any other that is up. */
export function addressee(receiver: Simulation, path: string): Simulation {
  const name = decodeURIComponent(/^\/nodes\/([^/]+)/.exec(path)?.[1] ?? receiver.name)
  const member = receiver.cluster.find((candidate) => candidate.name === name)
  if (member === receiver || member?.troubles.isOffline === false) return member
  throw unreachableNode(receiver, name)
}

/** Proxmox promises no order, so neither does this. */
export function shuffled<Item>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item)
}

function patternOf(line: string): RegExp {
  return new RegExp(`^${line.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}/?$`)
}

function unreachableNode({ state, cluster }: Simulation, node: string): Refusal {
  const known = [...cluster.map(({ name }) => name), ...state.guests.map((guest) => guest.node)]
  if (known.includes(node)) return new Refusal('No route to host', 595)
  return new Refusal(
    `hostname lookup '${node}' failed - failed to get address info for: ${node}: Name or service not known`,
  )
}
