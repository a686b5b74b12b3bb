import { MOST_SSH_KEYS, type ServerSshKey } from '@berth/contracts'
import { found, invalid } from '../../http/refusals.ts'
import { counted } from '../../http/wording.ts'
import type { Services } from '../../services.ts'
import { describeSshKey } from '../account/ssh-key-facts.ts'
import { guestAspect } from '../servers/aspects/guest.ts'
import { editServer } from '../servers/edit.ts'
import type { ServerRow } from '../servers/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { AT_NEXT_BOOT } from './guest.ts'

export function keysOf({ ssh_keys }: ServerRow): ServerSshKey[] {
  return ssh_keys.map((key) => ({ public_key: key, ...describeSshKey(key) }))
}

export function addKeys(
  services: Services,
  actor: Actor,
  serverId: string,
  keys: string[],
): Promise<void> {
  return editServer(services, actor, serverId, (server) => {
    const held = new Set(keysOf(server).map(({ fingerprint }) => fingerprint))
    const added = keys.filter((key) => !held.has(describeSshKey(key).fingerprint))
    if (added.length === 0) return null
    if (held.size + added.length > MOST_SSH_KEYS) {
      throw invalid(
        'ssh_keys',
        `A server holds at most ${MOST_SSH_KEYS} keys, and this one has ${held.size}.`,
      )
    }
    return {
      ...AT_NEXT_BOOT,
      changes: { ssh_keys: [...server.ssh_keys, ...added] },
      event: 'server.ssh_keys',
      summary: `Added ${counted(added.length, 'SSH key')} to the server`,
    }
  })
}

export function removeKey(
  services: Services,
  actor: Actor,
  serverId: string,
  fingerprint: string,
): Promise<void> {
  return editServer(services, actor, serverId, (server) => {
    const match = keysOf(server).find((key) => key.fingerprint === fingerprint)
    const { public_key } = found(match, 'SSH key')
    return {
      // A restart would not take the key out of a system that has it, so none is asked for.
      aspect: guestAspect,
      changes: { ssh_keys: server.ssh_keys.filter((key) => key !== public_key) },
      event: 'server.ssh_keys',
      summary: 'Removed an SSH key from the server',
    }
  })
}
