/** How things stand, without all that differs between two runs that did the same. */

import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import type { Stage } from './stage.ts'

export type Outcome = Awaited<ReturnType<typeof outcomeFor>>

interface Recorded {
  server: Record<string, unknown> | null
  activity: string[]
  failed: string[]
}

/** A MAC address, a password's hash, or a volume's number. */
const ARBITRARY = /(\w\w:){5}\w\w|\$5\$[^"]+|(?<=-disk-)\d/

export async function outcomeFor({ db, node, nodes, scene }: Stage, serverId: number) {
  const { rows } = await sql<Recorded>`
    select
      (select (to_jsonb(servers) - '{meter,meter_tried_at,former_usages,mac_address,machine_made_at}'::text[]
          #- '{firewall,version}')
          || jsonb_build_object('power', power, 'needs_restart', restart_required_since is not null)
        from servers join server_readings on server_id = id where id = ${serverId}) as server,
      array(select summary from activity order by id) as activity,
      array(select replace(uuid::text, '-', '') from snapshots where state = 'failed') as failed`.execute(
    db.query,
  )
  const { server, activity, failed } = rows[0]
  const machines = node.machines().map(({ config, pending, files, snapshots, ...machine }) => {
    const options = Object.entries({ ...config, ...pending, files: JSON.stringify(files) })
    const member = [...nodes.values()].find(({ nodeName }) => nodeName === machine.node)!
    const vm = {
      ...machine,
      ...Object.fromEntries(options.map(([name, value]) => [name, value?.replace(ARBITRARY, '')])),
      // One that failed stays in the list, for its owner to delete.
      snapshots: snapshots.filter((name) => !failed.includes(name.replace('berth-', ''))).length,
      firewall: member.firewallOf(machine.vmid),
      hasNewPassword: node.acceptsPassword(machine.vmid, scene.password),
    }
    return [machine.vmid, vm] as const
  })
  const archives = node.archives().map(({ vmid, files, isProtected }) => [vmid, files, isProtected])
  return { server, activity, onNodes: { machines: Object.fromEntries(machines), archives } }
}

/** All that there is of the VMs, the server and the reserved addresses that no example has any business with. */
export async function bystandersOf({ db, node, bystanders: { serverId, vmids } }: Stage) {
  const { rows } = await sql`
    select to_jsonb(servers) as server,
      (select jsonb_agg(addresses) from addresses where server_id = servers.id) as addresses,
      (select jsonb_agg(backups) from backups where server_id = servers.id) as backups,
      (select jsonb_agg(snapshots) from snapshots where server_id = servers.id) as snapshots,
      array(select id from addresses where reserved_note is not null order by id) as reserved
    from servers where id = ${serverId}`.execute(db.query)
  const isTheirs = ({ vmid }) => vmids.includes(vmid)
  return {
    records: rows[0],
    machines: node.machines().filter(isTheirs),
    firewalls: vmids.map((vmid) => node.firewallOf(vmid)),
    archives: node.archives().filter(isTheirs),
  }
}

/** A server that shows no failure has the disk and the power that it had, or that it was to get. */
export function harmDone(outcome: Outcome, before: Outcome, wanted: Outcome): string[] {
  const { server } = outcome
  if (server?.operation_status !== null) return []
  return ['files', 'status'].flatMap((part) => {
    const of = ({ onNodes }: Outcome) => onNodes.machines[Number(server.vmid)]?.[part]
    if (of(outcome) === of(wanted)) return []
    return differences(of(outcome), of(before), `The usable VM's ${part}`)
  })
}

/** Names each place at which the two differ. */
export function differences(found: unknown, wanted: unknown, path: string): string[] {
  if (isDeepStrictEqual(found, wanted)) return []
  const isRecord = (value: unknown) => typeof value === 'object' && value && !Array.isArray(value)
  if (!isRecord(found) || !isRecord(wanted)) {
    return [`${path} is ${JSON.stringify(found)}, and should be ${JSON.stringify(wanted)}.`]
  }
  return Object.keys({ ...found!, ...wanted! }).flatMap((key) =>
    differences(found![key], wanted![key], `${path}.${key}`),
  )
}
