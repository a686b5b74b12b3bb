/** What the soak asks of a server, and what each request entitles Berth to do on the node. */

import * as api from '@berth/contracts'
import type { SimulatedMachine } from '../simulator/operator.ts'
import type { TaskType } from '../simulator/state.ts'
import type { Caller, Reply } from '../harness/caller.ts'
import type { Dice } from '../harness/dice.ts'
import type { ServerRecord } from './records.ts'
import type { Site } from './world.ts'

export const PASSWORD = 'Blue7~river soak'

export interface Scene {
  server: ServerRecord
  params: { server: string }
  vm: SimulatedMachine | undefined
  site: Site
  /** The other member of its cluster. */
  peer: Site | undefined
  /** Unique to this round, and what the guest has just written to its disk. */
  mark: string
  owner: Caller
  stranger: Caller
  admin: Caller
  dice: Dice
}

export interface Request {
  /** With `isKeyed` it gets an Idempotency-Key, and is repeated until it has an answer. */
  send(key?: string): Promise<Reply>
  isKeyed?: true
  /** What the server's row must show once it is accepted. */
  stores?: Partial<Pick<ServerRecord, 'cpu' | 'hostname'>> & { isSuspended?: boolean }
  /** What is on the disk once its operation has succeeded. */
  disk?: string | null
}

export interface Action {
  name: string
  /** The operation that it starts. */
  kind?: api.Operation['kind']
  /** If that succeeds, the node has run this task for it. */
  must?: TaskType
  /** The node may run each of these once for it, as it may `must`. */
  may?: TaskType[]
  /** The VM's state afterwards. */
  leaves?: SimulatedMachine['status']
}

export interface Choice extends Action {
  weight: number
  /** It may follow another request at once, and run into its operation. */
  buttsIn?: true
  /** Null where it makes no sense now. */
  plan(scene: Scene): Request | null
}

export const CREATE: Action = {
  name: 'create',
  kind: 'install',
  must: 'qmclone',
  may: ['qmstart'],
  leaves: 'running',
}

const isUsable = ({ server }: Scene): boolean => server.status === null
const canReplaceDisk = ({ server }: Scene): boolean =>
  server.status === null || (server.status === 'restore_failed' && server.suspended_at === null)

function power(
  state: api.PowerAction,
  from: SimulatedMachine['status'],
  choice: Omit<Choice, 'name' | 'plan'>,
): Choice {
  return {
    ...choice,
    name: state,
    kind: 'power',
    plan: (scene) =>
      isUsable(scene) && scene.vm?.status === from
        ? {
            send: () =>
              scene.owner.send(api.setServerState, { params: scene.params, body: { state } }),
          }
        : null,
  }
}

const POWER: Choice[] = [
  power('start', 'stopped', { weight: 8, may: ['qmstart'], leaves: 'running', buttsIn: true }),
  power('shutdown', 'running', { weight: 3, may: ['qmshutdown'], leaves: 'stopped' }),
  power('kill', 'running', { weight: 3, may: ['qmstop'], leaves: 'stopped', buttsIn: true }),
  power('restart', 'running', { weight: 4, must: 'qmreboot', leaves: 'running', buttsIn: true }),
  power('reset', 'running', { weight: 2, must: 'qmreset', leaves: 'running' }),
]

const SETTINGS: Choice[] = [
  {
    name: 'rename',
    weight: 4,
    buttsIn: true,
    plan(scene) {
      const body = { hostname: `${scene.mark}.example.com` }
      const send = (): Promise<Reply> =>
        scene.owner.send(api.renameServer, { params: scene.params, body })
      return isUsable(scene) ? { send, stores: body } : null
    },
  },
  {
    name: 'resize',
    weight: 3,
    buttsIn: true,
    plan({ server, params, admin }) {
      const cpu = (server.cpu % 4) + 1
      const body = { cpu, disk: server.disk + api.GIB }
      return { send: () => admin.send(api.updateServerBuild, { params, body }), stores: { cpu } }
    },
  },
  {
    name: 'suspend',
    weight: 1,
    may: ['qmstop'],
    buttsIn: true,
    plan: ({ params, admin }) => ({
      send: () => admin.send(api.suspendServer, { params }),
      stores: { isSuspended: true },
    }),
  },
  {
    name: 'unsuspend',
    weight: 20,
    may: ['qmstart'],
    plan: ({ server, params, admin }) =>
      server.suspended_at && {
        send: () => admin.send(api.unsuspendServer, { params }),
        stores: { isSuspended: false },
      },
  },
]

/** Each copy is named after what is on the disk, so its name says what a restore must bring back. */
const COPIES: Choice[] = [
  {
    name: 'backup',
    weight: 4,
    kind: 'backup',
    must: 'vzdump',
    plan(scene) {
      const { server, owner, params, mark: name } = scene
      const isThrottled = server.operations.filter(({ kind }) => kind === 'backup').length >= 2
      if (!isUsable(scene) || isThrottled) return null
      const request = { params, body: { name } }
      return { send: (key) => owner.send(api.createBackup, request, key), isKeyed: true }
    },
  },
  {
    name: 'restore',
    weight: 12,
    kind: 'restore',
    must: 'qmrestore',
    plan(scene) {
      const { server, owner, params, vm, dice } = scene
      if (!canReplaceDisk(scene) || vm?.status !== 'stopped' || !server.backups[0]) return null
      const { uuid: backup, name: disk } = dice.pick(server.backups)
      const request = { params: { ...params, backup }, body: {} }
      return { send: () => owner.send(api.restoreBackup, request), disk }
    },
  },
  {
    name: 'snapshot',
    weight: 3,
    kind: 'snapshot',
    must: 'qmsnapshot',
    plan(scene) {
      const request = { params: scene.params, body: { name: scene.mark } }
      if (!isUsable(scene) || scene.server.snapshots.length >= 2) return null
      return { send: (key) => scene.owner.send(api.takeSnapshot, request, key), isKeyed: true }
    },
  },
  {
    name: 'rollback',
    weight: 5,
    kind: 'rollback',
    must: 'qmrollback',
    may: ['qmstart'],
    plan(scene) {
      const { server, owner, dice } = scene
      if (!canReplaceDisk(scene) || !server.snapshots[0]) return null
      const { uuid: snapshot, name: disk } = dice.pick(server.snapshots)
      const params = { ...scene.params, snapshot }
      return { send: () => owner.send(api.rollBackToSnapshot, { params }), disk }
    },
  },
  {
    name: 'delete snapshot',
    weight: 3,
    kind: 'snapshot_delete',
    must: 'qmdelsnapshot',
    plan(scene) {
      if (!isUsable(scene) || !scene.server.snapshots[0]) return null
      const params = { ...scene.params, snapshot: scene.dice.pick(scene.server.snapshots).uuid }
      return { send: () => scene.owner.send(api.deleteSnapshot, { params }) }
    },
  },
]

const LIFECYCLE: Choice[] = [
  {
    name: 'reinstall',
    weight: 2,
    kind: 'reinstall',
    must: 'qmclone',
    may: ['qmstop', 'qmdestroy', 'qmstart'],
    leaves: 'running',
    plan(scene) {
      const body = { template_uuid: scene.site.templateUuid, account_password: PASSWORD }
      const send = (): Promise<Reply> =>
        scene.owner.send(api.reinstallServer, { params: scene.params, body })
      return canReplaceDisk(scene) ? { send, disk: null } : null
    },
  },
  {
    name: 'move',
    weight: 6,
    kind: 'migrate',
    must: 'qmigrate',
    plan(scene) {
      const { admin, params, peer, server } = scene
      if (!isUsable(scene) || !peer || server.snapshots.length > 0) return null
      return { send: () => admin.send(api.moveServer, { params, body: { node_id: peer.id } }) }
    },
  },
  {
    name: 'delete',
    weight: 2,
    kind: 'delete',
    may: ['qmstop', 'qmdestroy'],
    plan: ({ admin, params }) => ({
      send: () => admin.send(api.deleteServer, { params, body: {} }),
    }),
  },
  {
    // It is entitled to nothing.
    name: 'trespass',
    weight: 1,
    buttsIn: true,
    plan: ({ stranger, params }) => ({
      send: () => stranger.send(api.setServerState, { params, body: { state: 'reset' } }),
    }),
  },
]

export const CHOICES = [...POWER, ...SETTINGS, ...COPIES, ...LIFECYCLE]
