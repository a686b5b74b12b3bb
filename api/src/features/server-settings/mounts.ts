import { MOST_MOUNTED_ISOS, type ServerIso } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { alphabetical } from '../../http/list.ts'
import { conflict, notFound } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type IsoRow, isosOf } from '../isos/store.ts'
import { mediaAspect } from '../servers/aspects/media.ts'
import { editServer } from '../servers/edit.ts'
import type { ServerRow } from '../servers/store.ts'
import type { Actor } from '../sessions/actor.ts'

export async function isosFor(db: Database, actor: Actor, server: ServerRow): Promise<ServerIso[]> {
  const isos = await isosOf(db, server.node_id)
    .where('state', '=', 'ready')
    .orderBy(alphabetical('name'))
    .orderBy('id')
    .execute()
  return isos
    .filter((iso) => isWithinReach(actor, server, iso))
    .map((iso) => ({ ...iso, mounted: server.iso_ids.includes(iso.id) }))
}

export function mount(
  services: Services,
  actor: Actor,
  serverId: string,
  isoUuid: string,
): Promise<void> {
  return editServer(services, actor, serverId, async (server) => {
    const { id, name, state, withdrawn_until } = await holdIso(services.db, actor, server, isoUuid)
    if (state !== 'ready') throw conflict('iso_not_ready', `${name} has not been downloaded yet.`)
    if (withdrawn_until && withdrawn_until > new Date()) {
      throw conflict('iso_not_ready', `${name} is being deleted.`)
    }
    if (server.iso_ids.includes(id))
      throw conflict('already_mounted', `${name} is mounted already.`)
    if (server.iso_ids.length >= MOST_MOUNTED_ISOS) {
      const message = `A server mounts at most ${MOST_MOUNTED_ISOS} ISOs. Unmount one first.`
      throw conflict('too_many_isos', message)
    }
    return {
      aspect: mediaAspect,
      changes: { iso_ids: [...server.iso_ids, id] },
      event: 'server.mount_iso',
      summary: `Mounted ${name} on the server`,
    }
  })
}

export function unmount(
  services: Services,
  actor: Actor,
  serverId: string,
  isoUuid: string,
): Promise<void> {
  return editServer(services, actor, serverId, async (server) => {
    const { id, name } = await holdIso(services.db, actor, server, isoUuid)
    if (!server.iso_ids.includes(id)) return null
    return {
      aspect: mediaAspect,
      changes: { iso_ids: server.iso_ids.filter((other) => other !== id) },
      event: 'server.unmount_iso',
      summary: `Unmounted ${name} from the server`,
    }
  })
}

/** Keeps it from deletion until the transaction ends. */
async function holdIso(
  db: Database,
  actor: Actor,
  server: ServerRow,
  uuid: string,
): Promise<IsoRow> {
  const iso = await isosOf(db, server.node_id)
    .where('uuid', '=', uuid)
    .forShare()
    .executeTakeFirst()
  if (!iso || !isWithinReach(actor, server, iso)) throw notFound('ISO')
  return iso
}

/** A customer sees a hidden ISO only while it is mounted, so that they can unmount it. */
function isWithinReach(actor: Actor, server: ServerRow, iso: IsoRow): boolean {
  return !iso.hidden || actor.user.root_admin || server.iso_ids.includes(iso.id)
}
