-- Fills every list up to :size rows. The site's own node, pool, customer and server are what paths
-- name, and already are the first row of some lists: those get the `further` numbers only.
-- Rows differ in all that they refer to, so that a query for each related row shows too.

create temporary table numbers on commit drop as
  select n, 1000 + n as id, 'row-' || n as name from generate_series(1, :size) as n;
create temporary table further on commit drop as select * from numbers where n > 1;

insert into users (id, name, email, email_key, root_admin)
  select id, name, name || '@example.com', name || '@example.com', false from numbers;
insert into locations (id, short_code) select id, name from numbers;
insert into plans (id, name, cpu, memory, disk, ipv4_count)
  select id, name, 1, 2 ^ 30, 20 * 2 ^ 30, 1 from numbers;
insert into coterms (id, name, fqdn, port, is_tls_enabled, software, token_id, sealed_token)
  select id, name, '127.0.0.1', id, false, 'berth', name, 'unused' from numbers;

-- Every node is the simulated one, under a name that it does not know.
insert into clusters (id) select id from numbers;
insert into nodes (id, location_id, cluster_id, coterm_id, name, name_in_cluster, fqdn, port,
    verify_tls, tls_fingerprint, token_id, sealed_secret, memory, memory_overallocate, disk,
    disk_overallocate, vm_storage, backup_storage, iso_storage, network)
  select numbers.id, case n % 2 when 0 then location_id else numbers.id end, numbers.id, 1001,
    numbers.name, numbers.name, fqdn, port, verify_tls, tls_fingerprint, token_id, sealed_secret,
    memory, 0, disk, 0, vm_storage, backup_storage, iso_storage, network
  from numbers, nodes where nodes.id = :node;
-- A move check connects to each that is online. The dashboard's newest servers need theirs to be.
insert into node_health (node_id, online, last_seen_at)
  select id, n <= 2 or n > :size - 6, now() from numbers;
insert into maintenances (node_id, moves_servers, started_by) values (:node, true, 'Ada');

insert into address_pools (id, name) select id, name from numbers;
insert into address_pool_nodes (pool_id, node_id)
  select id, id from numbers union all select id, :node from numbers
  union all select :pool, id from numbers;

-- The customer's, each on another node; the node's, each another user's; and failed ones of both kinds.
insert into servers (id, uuid, user_id, node_id, cluster_id, plan_id, moving_to, operation_status,
    vmid, vmid_is_automatic, name, hostname, cpu, memory, disk, ssh_keys, machine, stale_aspects)
  select id, gen_random_uuid(), user_id, node_id, (select cluster_id from nodes where id = node_id),
    plan_id, moving_to, status, id, false, name, name, 1, 2 ^ 20, 2 ^ 20, '{}', 'made', '{guest}'
  from (
    select id, name, :user, id, id, null::int, null from further
    union all select id + 1000, name, id, :node, id, id, null from further
    union all select id + 2000, name, id, id, id, null, 'install_failed' from numbers
  ) as kinds (id, name, user_id, node_id, plan_id, moving_to, status);
insert into server_readings (server_id) select id from servers where id > 1000;
update server_readings set power = 'running';
update servers set bandwidth_limit = 100, bandwidth_used = 90 where user_id = :user;

delete from addresses where server_id is null;
insert into addresses (id, pool_id, address, prefix, gateway, server_id, node_id, position)
  select id, case when id / 1000 = 2 then :pool else 1000 + id % 1000 end,
    '192.0.0.0'::inet + id, 16, '192.0.0.1'::inet, id, node_id, 1
  from servers where id > 1000
  union all
  select id + 3000, id, '192.0.0.0'::inet + id + 3000, 16, '192.0.0.1', :server, :node, n from further;

insert into operations (id, server_id, kind, input, steps, state, failure, failed_position,
    turn_expires_at, deadline_at, finished_at)
  select id, id, 'migrate', jsonb_build_object('to', 1000 + id % 1000, 'from', node_id),
    '{check_move,transfer}', 'failed', 'It failed.', 0, now(), now(), now()
  from servers where id > 1000;
insert into operation_tasks (operation_id, step, undoes, task_id, node_id)
  select 3001, 'transfer', false, name, id from numbers;
insert into stuck_servers (server_id, node_id, reasons, operation_id)
  select id + 1000, :node, '[]', id + 1000 from further;

insert into inspections (node_id, vmid) select id, id + 2000 from numbers;
insert into findings (node_id, vmid, kind, server_id, details)
  select id, id + 2000, 'missing', id + 2000, '{"moved_to": null, "machine": null, "settings": []}'
  from numbers;

insert into template_groups (id, node_id, name, position) select id, :node, name, n from further;
insert into templates (group_id, name, vmid, disk, position)
  select id, name, id, 1, 1 from further;
insert into isos (id, node_id, name, storage, file_name, size)
  select id, :node, name, 'local', name || '.iso', 1 from numbers;

insert into backups (server_id, node_id, storage, vmid, name, mode, compression, scheduled, locked,
    state, completed_at)
  select :server, case n when 1 then :node else numbers.id end, backup_storage, 100, numbers.name,
    'snapshot', 'zstd', false, false, case when n < 4 then 'succeeded' else 'failed' end, now()
  from numbers, nodes where nodes.id = :node;
insert into snapshots (server_id, name, state) select :server, name, 'ready' from numbers;

delete from activity;
insert into activity (event, summary, outcome, actor_id, actor_name, user_id, server_id, server_name)
  select name, name, 'success', id, name, :user, case n when 1 then :server else id end, name
  from numbers;

insert into sessions (token_hash, user_id, ip) select name, :user, '127.0.0.1' from further;
insert into api_tokens (id, user_id, name, secret_hash, read_only, scope)
  select id, :user, name, name, false, 'chosen_servers' from numbers
  union all select id + 1000, id, name, name, false, 'admin' from numbers;
insert into api_token_servers (token_id, server_id)
  select id, case n when 1 then :server else id end from numbers;

insert into webhooks (id, url, description, sealed_secret, state)
  select id, 'http://127.0.0.1/' || name, name, 'unused', 'paused' from numbers;
insert into webhook_deliveries (id, webhook_id, message_id, event, subject, payload)
  select id, 1001, name, 'node.down', name, '{}' from numbers
  union all select id + 1000, id, name, 'node.down', name, '{}' from further;
insert into webhook_attempts (webhook_id, delivery_id, started_at, duration_ms, status)
  select 1001, 1001, now(), n, 500 from numbers;

insert into load_errors (remote, version, kind, message)
  select 'servers', name, 'crash', name from numbers;
