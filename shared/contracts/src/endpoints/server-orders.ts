import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import {
  bytes,
  flag,
  hostname,
  id,
  ids,
  integer,
  LONGEST_NAME,
  oneFormOf,
  optional,
  orKept,
  systemPassword,
  text,
  uuid,
  vmid,
  withDefault,
} from '../fields.ts'
import { cores, portSpeed, slots } from '../fields/servers.ts'
import { sshKeys } from '../fields/ssh-keys.ts'
import { MOST_SERVER_ADDRESSES } from './address-entry.ts'
import { adminServerSchema } from './admin-servers.ts'
import { planAllowances, sizes } from './plan-limits.ts'

const allowances = {
  /** How many it may keep. Null is unlimited, and 0 is none. */
  snapshots: optional(slots()),
  /** How many it may keep. Null is unlimited, and 0 is none. */
  backups: optional(slots()),
  /** Bytes a month. Null or 0 is unlimited. */
  bandwidth: optional(bytes()),
  /** Mbit/s, and 0 is unlimited. Left out, it keeps the template's, or the adopted VM's. */
  port_speed: optional(portSpeed()),
  /** Free addresses from its node's pools. The first of each family is primary. */
  address_ids: optional(ids(MOST_SERVER_ADDRESSES)),
  /** How many of the next free addresses to take, besides `address_ids`. */
  ipv4_count: optional(integer(0, MOST_SERVER_ADDRESSES)),
  /** As `ipv4_count`. */
  ipv6_count: optional(integer(0, MOST_SERVER_ADDRESSES)),
}

const identity = {
  /** What the panel calls it. */
  name: text(LONGEST_NAME),
  description: optional(text()),
  /** Its owner. */
  user_id: id(),
  /** The node to run it on. */
  node_id: id(),
}

/** On a given node, with given limits. */
export const installOrder = v.object({
  ...identity,
  /** What the guest calls itself. */
  hostname: hostname(),
  /** The VM's id on its node. Left out, the next one never used. */
  vmid: optional(vmid()),
  limits: v.object({ ...sizes, ...allowances }),
  /** The template to install. */
  template_uuid: uuid(),
  /** For the guest's login user, in printable ASCII. */
  account_password: systemPassword(),
  /** Public keys, one a line. */
  ssh_keys: optional(sshKeys()),
  /** False adopts a VM instead: see AdoptionOrder. */
  should_create_server: withDefault(flag(), true),
  /** Whether it starts once it is installed. */
  start_on_completion: withDefault(flag(), true),
})
export type InstallOrder = v.InferOutput<typeof installOrder>

/** On a given node, with a plan's limits. */
const planOrder = v.object({
  ...installOrder.entries,
  plan_id: id(),
  /** These override the plan's. */
  limits: v.nullish(
    v.object({
      /** Cores. */
      cpu: orKept(cores()),
      memory: orKept(bytes(16)),
      disk: orKept(bytes(1)),
      ...planAllowances,
      address_ids: orKept(ids(MOST_SERVER_ADDRESSES)),
    }),
    {},
  ),
})
export type PlanOrder = v.InferOutput<typeof planOrder>

/** In a location, where Berth picks the node. `template_uuid` stands for its namesakes on every node. */
const locationOrder = v.object({ ...v.omit(installOrder, ['node_id']).entries, location_id: id() })
/** As LocationOrder, with a plan's limits. */
const locationPlanOrder = v.object({ ...v.omit(planOrder, ['node_id']).entries, location_id: id() })

/** Any order that installs from a template. */
export type ServerOrder =
  InstallOrder | PlanOrder | v.InferOutput<typeof locationOrder | typeof locationPlanOrder>

/** Takes over a VM. Its sizes and keys are read from it, and so is the hostname if left out. */
export const adoptionOrder = v.object({
  ...identity,
  hostname: optional(hostname()),
  vmid: vmid(),
  limits: v.nullish(v.object(allowances), {}),
  should_create_server: v.pipe(flag(), v.value(false)),
  /** Needed for a VM that another installation manages. */
  takeover: withDefault(flag(), false),
})
export type AdoptionOrder = v.InferOutput<typeof adoptionOrder>

const ORDERS = {
  InstallOrder: installOrder,
  AdoptionOrder: adoptionOrder,
  PlanOrder: planOrder,
  LocationOrder: locationOrder,
  LocationPlanOrder: locationPlanOrder,
}

/** A blank id counts as left out, and a node wins over a location. */
function formOf(input: unknown): keyof typeof ORDERS {
  if (v.is(v.pick(adoptionOrder, ['should_create_server']), input)) return 'AdoptionOrder'
  const has = (field: string): boolean => !v.is(v.object({ [field]: optional(v.never()) }), input)
  if (has('node_id') || !has('location_id')) return has('plan_id') ? 'PlanOrder' : 'InstallOrder'
  return has('plan_id') ? 'LocationPlanOrder' : 'LocationOrder'
}

export const createServer = endpoint({
  id: 'admin.servers.create',
  summary:
    'Create a server on a node or in a location, with limits or a plan, and reply at once; with should_create_server false and a vmid, adopt that VM, which needs no hostname, sizes, template or password',
  access: 'admin',
  creates: 'atomically',
  method: 'POST',
  path: '/api/admin/servers',
  body: oneFormOf(ORDERS, formOf),
  response: one(adminServerSchema),
  changes: ['server', 'address'],
})
