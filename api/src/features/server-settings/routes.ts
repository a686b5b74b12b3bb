import {
  addServerSshKeys,
  listBootDevices,
  listServerIsos,
  listServerSshKeys,
  mountIso,
  reinstallServer,
  removeServerSshKey,
  renameServer,
  setBootOrder,
  setNameservers,
  setServerPassword,
  unmountIso,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { serverFor } from '../servers/access.ts'
import { bootDeviceReader, changeBootOrder } from './boot-order.ts'
import { changeNameservers, changePassword, rename } from './guest.ts'
import { isosFor, mount, unmount } from './mounts.ts'
import { reinstall } from './reinstall.ts'
import { addKeys, keysOf, removeKey } from './ssh-keys.ts'

export function serverSettingsRoutes(services: Services): Route[] {
  const { db } = services
  const bootDevices = bootDeviceReader(services)
  return [
    route(renameServer, ({ actor, params, body }) => rename(services, actor, params.server, body)),
    route(reinstallServer, ({ actor, params, body }) =>
      reinstall(services, actor, params.server, body),
    ),

    route(listBootDevices, async ({ actor, params }) => ({
      data: await bootDevices(await serverFor(db, actor, params.server, 'operate')),
    })),
    route(setBootOrder, ({ actor, params, body }) =>
      changeBootOrder(services, actor, params.server, body.order),
    ),
    route(listServerIsos, async ({ actor, params }) => ({
      data: await isosFor(db, actor, await serverFor(db, actor, params.server, 'operate')),
    })),
    route(mountIso, ({ actor, params }) => mount(services, actor, params.server, params.iso)),
    route(unmountIso, ({ actor, params }) => unmount(services, actor, params.server, params.iso)),

    route(setNameservers, ({ actor, params, body }) =>
      changeNameservers(services, actor, params.server, body.nameservers),
    ),

    route(setServerPassword, ({ actor, params, body }) =>
      changePassword(services, actor, params.server, body.password),
    ),
    route(listServerSshKeys, async ({ actor, params }) => ({
      data: keysOf(await serverFor(db, actor, params.server, 'operate')),
    })),
    route(addServerSshKeys, ({ actor, params, body }) =>
      addKeys(services, actor, params.server, body.ssh_keys),
    ),
    route(removeServerSshKey, ({ actor, params }) =>
      removeKey(services, actor, params.server, params.fingerprint),
    ),
  ]
}
