/**
 * By table, what follows `insert into`, for the rows that one simulated node does not give: they
 * need a coterm, a libvirt host, remotes, Convoy, a changed VM or an earlier restore.
 */
export const ROWS_BY_SQL: Record<string, string> = {
  console_passes: `select 'berth-console-1', id, null, now() from nodes`,
  inspections: `(node_id, vmid) select min(node_id), min(vmid) from servers`,
  findings: `(node_id, vmid, kind, details) select node_id, vmid, 'missing',
    '{"moved_to": null, "settings": [], "machine": null}' from inspections limit 1`,
  held_nodes: `select id, now() - interval '2 days', now() - interval '1 day' from nodes`,
  import_source: `values ('https://convoy.example.com', 2, true)`,
  imported_records: `values ('locations', '1', '{"short_code": "fra", "description": null}')`,
  load_errors: `(remote, version, kind, message) values ('ipam', '1.0.0', 'chunk', 'Failed to fetch')`,
  previews: `select min(id), 'ipam', '1.1.0', 'staging' from sessions`,
  recovery: `values (now() - interval '2 days', now() - interval '1 day')`,
  server_averages: `select min(id), 'hour', 0, now(), 60, 0.1, 536870912.5, 1e3, 2e3, 0, 4096 from servers`,
  server_totals: `select min(id), 1, min(node_id), now(), '{"run": "1", "cores": 2, "cpuSeconds": 1.5,
    "memoryUsed": 536870912, "networkIn": 1, "networkOut": 2, "diskRead": 3, "diskWrite": 4}' from servers`,
  stuck_servers: `select min(id), min(node_id), '[]' from servers`,
}
