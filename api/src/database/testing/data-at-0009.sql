-- Rows as the release with migrations 0001 to 0009 stored them. Never bring them up to date.
insert into settings values ('app_name', '"Example Cloud"');
insert into users (name, email, email_key, password_hash, root_admin) values
  ('Customer', 'Customer@example.com', 'customer@example.com', null, false);
insert into sessions (token_hash, user_id, ip) values ('hash', 1, '198.51.100.7');
insert into locations (short_code) values ('fra');
insert into clusters (seen_vmids) values ('{100,9000}'), ('{100}');
insert into claimed_vmids values (100, true), (101, true);

-- Two nodes of one name, each a cluster of its own, and each with a VM 100.
insert into nodes (location_id, cluster_id, name, name_in_cluster, fqdn, port, verify_tls, token_id,
  sealed_secret, memory, memory_overallocate, disk, disk_overallocate, vm_storage, backup_storage,
  iso_storage, network)
select 1, id, 'node-' || id, 'pve', 'node-' || id || '.example.com', 8006, true, 'berth@pve!panel',
  'sealed', 17179869184, 0, 429496729600, 0, 'local-lvm', 'local', 'local', 'vmbr0'
from clusters order by id;
insert into node_health values (1, true, null, '9.0.3', 0.25, 1073741824, now());
insert into isos (node_id, name, storage, file_name, size) values (1, 'Rescue', 'local', 'rescue.iso', 1024);

insert into servers (uuid, user_id, node_id, cluster_id, vmid, vmid_is_automatic, name, hostname, cpu,
  memory, disk, ssh_keys, machine, operation_status, suspended_at, own_speed_limit, iso_ids, stale_aspects)
select gen_random_uuid(), 1, node, node, vmid, true, name, name || '.example.com', 2,
  1073741824, 21474836480, '{}', machine, status, suspended_at, speed, iso_ids::int[], stale::text[]
from (values
  ('web', 1, 100, 'made', null, null, 12500000, '{1}', '{}'),
  ('unpaid', 2, 100, 'made', null, now(), null, '{}', '{suspend,hardware}'),
  ('broken', 1, 101, 'none', 'install_failed', null, null, '{}', '{}')
) as given (name, node, vmid, machine, status, suspended_at, speed, iso_ids, stale);
insert into server_readings (server_id, power) values (1, 'running'), (2, 'running'), (3, null);

insert into backups (uuid, server_id, node_id, storage, vmid, name, mode, compression, locked, scheduled)
values ('00000000-0000-4000-8000-000000000001', 1, 1, 'local', 100, 'Monday', 'snapshot', 'zstd', true, false);
insert into operations (server_id, kind, input, steps, turn_expires_at, deadline_at) values
  (1, 'backup', '{"backup": "00000000-0000-4000-8000-000000000001"}', '{archive,confirm}', now(), now());
insert into operations (server_id, kind, input, sealed_secret, state, steps, position, failed_position,
  failure, turn_expires_at, deadline_at, finished_at)
values (3, 'install', '{"template": {"uuid": "00000000-0000-4000-8000-000000000002", "vmid": 9000}, "start": true}',
  'sealed', 'failed', '{prepare,clone,hardware,disk,media,guest,firewall,start}', -1, 1,
  'The template is no longer available. Choose another.', now(), now(), now());

insert into address_pools (name, vlan) values ('Public', 7);
insert into address_pool_nodes values (1, 1), (1, 2);
insert into addresses (pool_id, address, prefix, gateway, reserved_note, server_id, node_id, position) values
  (1, '192.0.2.10', 24, '192.0.2.1', null, 1, 1, 1),
  (1, '2001:db8:1::', 64, 'fe80::1', null, 1, 1, 2),
  (1, '192.0.2.11', 24, '192.0.2.1', 'Router', null, null, null),
  (1, '192.0.2.12', 24, '192.0.2.1', null, null, null, null);

insert into consoles (ticket_hash, session_id, user_id, server_id, type, ip, expires_at) values
  ('hash', 1, 1, 1, 'novnc', '198.51.100.7', now());
insert into activity (event, summary, outcome, user_id, server_id, server_name) values
  ('server.create', 'Created the server', 'success', 1, 1, 'web');
