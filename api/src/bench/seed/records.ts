/** The rows that are too many to make through the API: customers, servers and their addresses. */

import { GIB } from '@berth/contracts'
import { sql } from 'kysely'
import { type Database, json } from '../../database/database.ts'
import { customerAt, networksOf, PER_NODE, serversOn } from './population.ts'

export async function insertCustomers(db: Database, nodes: number): Promise<void> {
  const customers = Array.from({ length: nodes * PER_NODE.customers }, (_, at) => customerAt(at))
  await sql`
    insert into users (id, name, email, email_key, password_hash, root_admin, created_at)
    select id, initcap(word) || ' Ltd', email, email, (select password_hash from users), false,
      now() - interval '100 days' + id * interval '1 minute'
    from jsonb_to_recordset(${json(customers)}) as (id int, word text, email text)
  `.execute(db.query)
  await continueIds(db, 'users')
}

/** `node` counts from 0, and its pool has the node's id. */
export async function insertServers(db: Database, node: number): Promise<void> {
  const seeded = sql`jsonb_to_recordset(${json(serversOn(node))}) as seeded (
    id int, uuid uuid, vmid int, name text, hostname text, owner jsonb, mac macaddr,
    ipv4 inet, ipv6 inet, "isRunning" boolean)`
  const image = { name: 'Debian 13', os_family: 'linux', login_user: 'debian' }
  const id = node + 1
  await sql`
    insert into servers (id, uuid, user_id, node_id, cluster_id, vmid, vmid_is_automatic, name,
      hostname, plan_id, cpu, memory, disk, snapshot_limit, backup_limit, bandwidth_limit,
      bandwidth_used, port_speed, mac_address, ssh_keys, nameservers, image, machine,
      machine_made_at, created_at, boot_order, disks, meter_tried_at)
    select seeded.id, uuid, (owner->>'id')::int, nodes.id, cluster_id, vmid, true, seeded.name,
      hostname, 1, 1, ${2 * GIB}, ${20 * GIB}, 2, 4, ${1024 * GIB},
      seeded.id % 97 * ${9 * GIB}::bigint, 0, mac, '{}', '{}', ${json(image)}, 'made',
      now() - interval '80 days', now() - interval '80 days', '{scsi0,net0,ide0}', '{scsi0}',
      now() - seeded.id % 300 * interval '1 second'
    from ${seeded}, nodes where nodes.id = ${id}
  `.execute(db.query)
  await continueIds(db, 'servers')
  await sql`
    with claimed as (insert into claimed_vmids select vmid, true from ${seeded})
    insert into server_readings (server_id, power, read_at)
    select id, case when "isRunning" then 'running' else 'stopped' end, now() from ${seeded}
  `.execute(db.query)

  const { ipv4, ipv6 } = networksOf(node)
  for (const [start, count, prefix, column, position] of [
    [ipv4, PER_NODE.ipv4, 16, 'ipv4', 1],
    [ipv6, PER_NODE.ipv6, 64, 'ipv6', 2],
  ] as const) {
    const gateway = sql`${`${start}1`}::inet`
    await sql`
      insert into addresses (pool_id, address, prefix, gateway, server_id, node_id, position, reserved_note)
      select ${id}, ${gateway} + step, ${prefix}, ${gateway}, seeded.id,
        case when seeded.id is not null then ${id}::int end,
        case when seeded.id is not null then ${position}::int end,
        case when step % 500 = 0 then 'Switch ' || md5(${gateway}::text || step)::char(6) end
      from generate_series(1, ${count}::int) as step
      left join ${seeded} on ${sql.ref(column)} = ${gateway} + step
      order by step
    `.execute(db.query)
  }
}

async function continueIds(db: Database, table: 'users' | 'servers'): Promise<void> {
  await sql`
    select setval(pg_get_serial_sequence(${table}, 'id'), max(id)) from ${sql.table(table)}
  `.execute(db.query)
}
