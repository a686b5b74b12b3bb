/**
 * Requests that start each job. A kind without any does not compile. `every-step.db.test.ts`
 * plays each example through, and breaks it at every step.
 */

import {
  adoptMachine,
  createBackup,
  createServer,
  deleteServer,
  deleteSnapshot,
  type Endpoint,
  GIB,
  moveServer,
  type Operation,
  POWER_ACTIONS,
  type PowerAction,
  type RequestOf,
  reinstallServer,
  renameServer,
  restoreBackup,
  rollBackToSnapshot,
  setServerPassword,
  setServerState,
  suspendServer,
  takeSnapshot,
  unmountIso,
  unsuspendServer,
  updateFirewall,
  updateServerBuild,
} from '@berth/contracts'

/**
 * Every example begins with a running server whose disk, sizes, address, hostname, firewall and
 * ISO have all changed since its backup and its snapshot. Those fill a path's parameters.
 */
export interface Scene {
  owner: number
  node: number
  otherNode: number
  /** Not the server's own. Its disk is in another slot. */
  template: string
  unmanagedVmid: number
  password: string
}

export interface Call {
  endpoint: Endpoint
  body?: (scene: Scene) => unknown
}

export interface Example {
  /** Each is seen through to its end first. */
  after?: Call[]
  /** Sent without a pause. The first operation of the job's kind that follows is the one tested. */
  calls: Call[]
  /** For work that follows a failure: the step at which the calls' own operation fails. */
  failingAt?: string
}

type BodyOf<E extends Endpoint> = RequestOf<E> extends { body: infer Body } ? Body : never

function call<E extends Endpoint>(endpoint: E, body?: (scene: Scene) => BodyOf<E>): Call {
  return { endpoint, body }
}

export const power = (state: PowerAction): Call => call(setServerState, () => ({ state }))
const snapshot = call(takeSnapshot, () => ({ name: 'new' }))
const restore = call(restoreBackup, () => ({ start_on_completion: true }))
const move = call(moveServer, ({ otherNode }) => ({ node_id: otherNode }))

function reinstall(start_on_completion: boolean): Call {
  return call(reinstallServer, ({ template, password }) => ({
    template_uuid: template,
    account_password: password,
    start_on_completion,
  }))
}

const install = call(createServer, ({ owner, node, template, password }) => ({
  name: 'new',
  hostname: 'new.example.com',
  user_id: owner,
  node_id: node,
  template_uuid: template,
  account_password: password,
  limits: { cpu: 2, memory: GIB, disk: 20 * GIB, ipv4_count: 1 },
}))

const adopt = call(createServer, ({ owner, node, unmanagedVmid }) => ({
  name: 'adopted',
  user_id: owner,
  node_id: node,
  vmid: unmanagedVmid,
  should_create_server: false,
}))

const openPort = call(updateFirewall, () => ({
  version: 1,
  inbound_policy: 'reject' as const,
  outbound_policy: 'accept' as const,
  rules: [{ direction: 'in', action: 'accept', protocol: 'tcp', ports: '443' }],
}))

const resize = call(updateServerBuild, () => ({ cpu: 3, disk: 40 * GIB, ipv4_count: 0 }))

/** What an action needs in order to have an effect on a running server. */
const BEFORE: Partial<Record<PowerAction, Call[]>> = {
  start: [power('kill')],
  resume: [power('suspend')],
  // The node's list then has an earlier task, which must not be taken for the new one.
  restart: [power('restart')],
  reset: [power('reset')],
}

export const JOB_EXAMPLES: Record<Operation['kind'], Example[]> = {
  install: [{ calls: [install] }],
  reinstall: [{ calls: [reinstall(true)] }],
  adopt: [
    { calls: [adopt] },
    { calls: [call(adoptMachine, ({ unmanagedVmid }) => ({ vmid: unmanagedVmid }))] },
  ],
  delete: [{ calls: [call(deleteServer)] }],
  backup: [{ calls: [call(createBackup, () => ({ name: 'new', is_locked: true }))] }],
  restore: [{ after: [reinstall(false), snapshot], calls: [restore] }],
  power: POWER_ACTIONS.map((action) => ({ after: BEFORE[action], calls: [power(action)] })),
  snapshot: [{ calls: [snapshot] }],
  snapshot_delete: [{ calls: [call(deleteSnapshot)] }],
  rollback: [{ calls: [call(rollBackToSnapshot)] }],
  migrate: [{ after: [call(deleteSnapshot), call(unmountIso)], calls: [move] }],
  edit: [
    { calls: [call(unmountIso)] },
    { calls: [call(renameServer, () => ({ hostname: 'new.example.com' }))] },
    { calls: [openPort] },
    { calls: [call(setServerPassword, ({ password }) => ({ password }))] },
  ],
  sync: [
    { calls: [call(suspendServer)] },
    { after: [call(suspendServer)], calls: [call(unsuspendServer)] },
    { after: [call(deleteSnapshot), call(unmountIso)], calls: [move, resize, power('kill')] },
    { after: [reinstall(false)], calls: [restore], failingAt: 'old_disk' },
  ],
}
