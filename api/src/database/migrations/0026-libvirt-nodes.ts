export const LIBVIRT_NODES = `
alter table nodes
  add driver text not null default 'proxmox',
  add via text,
  add ssh_user text,
  add ssh_host_key text,
  add ssh_public_key text,
  add limitations jsonb not null default '[]',
  add limitations_read_at timestamptz,
  alter token_id drop not null,
  alter sealed_secret drop not null,
  add constraint nodes_access check (case
    when driver = 'proxmox' and via is null then num_nulls(token_id, sealed_secret) = 0
    when driver = 'libvirt' and via = 'ssh' then
      num_nulls(ssh_user, ssh_host_key, ssh_public_key, sealed_secret) = 0
    when driver = 'libvirt' and via = 'local' then sealed_secret is null
    else false
  end);

create unique index nodes_one_local on nodes (via) where via = 'local';

create table prepared_keys (
  fqdn text not null,
  port integer not null,
  sealed_key text not null,
  public_key text not null,
  wanted_at timestamptz not null default now(),
  primary key (fqdn, port)
);
`
