import type { Database } from '../../../database/database.ts'
import type { Guest } from '../../../drivers/driver.ts'
import { networkOf } from '../../ipam/guest-network.ts'
import { configuresItself, requireCloudInit } from '../../adoption/cloud-init.ts'
import { onceAccepted } from '../../adoption/hold.ts'
import type { ServerRow } from '../store.ts'
import type { Aspect } from './aspect.ts'

/** It sets the password only in an operation that was started with one. */
export const guestAspect: Aspect = onceAccepted({
  name: 'guest',
  label: 'Setting addresses and login',
  assertEditable: requireCloudInit,
  async apply(context, server): Promise<void> {
    if (await configuresItself(context)) return
    const guest = { ...(await guestOf(context.services.db, server)), password: context.secret }
    await context.write((driver) => driver.setGuest(context.machine, guest))
    if (server.nameservers !== null) return
    // The template's are kept, so that they can be shown, and a failed edit can go back to them.
    const configured = await (await context.driver()).inspect(server.vmid)
    await context.save({ nameservers: configured?.nameservers ?? null })
  },
})

export async function guestOf(db: Database, server: ServerRow): Promise<Omit<Guest, 'password'>> {
  const { ipv4, ipv6 } = await networkOf(db, server.id)
  return {
    hostname: server.hostname,
    loginUser: server.image?.login_user ?? null,
    sshKeys: server.ssh_keys,
    nameservers: server.nameservers,
    ipv4,
    ipv6,
  }
}
