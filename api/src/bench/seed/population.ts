/** Who and what the benchmark's installations hold. The smaller is the first tenth of the larger. */

import { createHash } from 'node:crypto'
import { Dice } from '../../harness/dice.ts'

export const NODES = { small: 10, large: 100 }
export type Size = keyof typeof NODES

export const PER_NODE = {
  servers: 100,
  customers: 50,
  /** In a pool of the node's own. */
  ipv4: 9000,
  ipv6: 1000,
  activity: 10_000,
}
export const NODES_PER_LOCATION = 5
/** The first customer has more than a page of them. The others have about two. */
export const RESELLER_SERVERS = 60

export const PASSWORD = 'the password of the benchmark'
export const ADMIN = { email: 'admin@example.com', password: PASSWORD }

const FIRST_VMID = 10_000
const ROLES = ['web', 'db', 'mail', 'cache', 'app', 'vpn', 'build', 'game', 'proxy', 'files']
const SYLLABLES = 'bdfgklmnprstvz'
  .split('')
  .flatMap((first) => 'aeiou'.split('').map((last) => first + last))

export interface Customer {
  id: number
  /** A made-up word, which is in the names of its servers too. */
  word: string
  email: string
  password: string
}

export interface SeededServer {
  id: number
  uuid: string
  vmid: number
  name: string
  hostname: string
  owner: Customer
  /** From 0. */
  node: number
  mac: string
  ipv4: string
  ipv6: string
  isRunning: boolean
}

/** From 0. The admin has the first id. */
export function customerAt(index: number): Customer {
  const dice = new Dice(index, 'customer')
  const word = Array.from({ length: 5 }, () => dice.pick(SYLLABLES)).join('')
  return { id: index + 2, word, email: `it@${word}.example`, password: PASSWORD }
}

/** From 0. */
export function serverAt(index: number): SeededServer {
  const [node, place] = [Math.floor(index / PER_NODE.servers), index % PER_NODE.servers]
  const neighbours = node * PER_NODE.customers + 1 + (place % (PER_NODE.customers - 1))
  const owner = customerAt(index < RESELLER_SERVERS ? 0 : neighbours)
  const host = `${ROLES[index % ROLES.length]}${place}`
  const hex = createHash('sha256').update(`uuid ${index}`).digest('hex')
  const { ipv4, ipv6 } = networksOf(node)
  return {
    id: index + 1,
    uuid: hex.replace(/(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5'),
    vmid: FIRST_VMID + index,
    name: `${owner.word}-${host}`,
    hostname: `${host}.${owner.word}.example`,
    owner,
    node,
    mac: `bc2411${index.toString(16).padStart(6, '0')}`.replace(/..(?!$)/g, '$&:'),
    ipv4: `${ipv4}${place + 2}`,
    ipv6: `${ipv6}${(place + 2).toString(16)}`,
    isRunning: index % 10 !== 9,
  }
}

export function serversOn(node: number): SeededServer[] {
  const first = node * PER_NODE.servers
  return Array.from({ length: PER_NODE.servers }, (_, place) => serverAt(first + place))
}

/** How the addresses of a /16 and a /64 begin. Each has its gateway at 1. */
export function networksOf(node: number): { ipv4: string; ipv6: string } {
  return { ipv4: `10.${node}.0.`, ipv6: `2001:db8:${(node + 1).toString(16)}::` }
}
