/** Rows that only some trials want, or that SQL alone cannot make. */

import { sql } from 'kysely'
import { json } from '../../database/database.ts'
import { describeSshKey } from '../../features/account/ssh-key-facts.ts'
import { publicKey } from '../../features/server-settings/testing/keys.ts'
import { saveServer } from '../../features/servers/store.ts'
import type { Scene } from './scene.ts'
import { numbersTo } from './trial.ts'

export const keys = (size: number) => numbersTo(size).map((n) => publicKey(`row-${n}`))

export async function accountKeys({ db, ids }: Scene, size: number) {
  const rows = keys(size).map((public_key) => {
    const { fingerprint } = describeSshKey(public_key)
    return { user_id: ids.user, name: 'Key', public_key, fingerprint }
  })
  await db.query.insertInto('ssh_keys').values(rows).execute()
}

export async function serverKeys({ db, server }: Scene, size: number) {
  await saveServer(db, server.internal_id, { ssh_keys: keys(size) })
}

export async function groupsTemplates({ db, site }: Scene) {
  await sql`
    insert into templates (id, group_id, name, vmid, disk, position)
    select id, ${site.group.id}, name, id, 1, n from further`.execute(db.query)
}

export function unmanagedMachines({ simulated }: Scene, size: number) {
  const planted = new Set(simulated.machines().map(({ vmid }) => vmid))
  for (const vmid of numbersTo(50, 700_000)) {
    const isWanted = vmid < 700_000 + size
    if (isWanted && !planted.has(vmid)) simulated.addMachine(vmid)
    if (!isWanted && planted.has(vmid)) simulated.removeMachine(vmid)
  }
}

/** The VM uses addresses that are other servers', that its pool lacks, and that fit no pool. */
export async function looseAddresses({ db, simulated, server }: Scene, size: number) {
  await saveServer(db, server.internal_id, { awaits_acceptance: true })
  const networks = ['192.0.11', '192.0.200', '203.0.113']
  // From the address of the first failed server on.
  const used = numbersTo(size, 0).map((n) => `${networks[n % 3]}.${185 + n}`)
  const ipset = used.map((cidr) => ({ cidr, nomatch: false }))
  simulated.editFirewall(server.vmid, { ipsets: { 'ipfilter-net0': ipset } })
}

export async function firewallRules({ db, server }: Scene, size: number) {
  const rules = numbersTo(size).map((port) => ({
    direction: 'in',
    action: 'accept',
    protocol: 'tcp',
    ports: [String(port)],
    source: [],
    destination: [],
    comment: '',
    enabled: true,
  }))
  await saveServer(db, server.internal_id, { firewall: sql`firewall || ${json({ rules })}` })
}

/** Free ones, in the site's pool. Gives their ids. */
export async function freeAddresses({ db, ids }: Scene, size: number) {
  await sql`
    insert into addresses (id, pool_id, address, prefix, gateway)
    select id + 8000, ${ids.pool}, '198.51.100.1'::inet + n, 24, '198.51.100.1' from numbers
  `.execute(db.query)
  return numbersTo(size, 9001)
}

/** The scene's maintenance would keep new servers off the node. */
export async function anOpenNode({ db }: Scene) {
  await db.query.deleteFrom('maintenances').execute()
}
