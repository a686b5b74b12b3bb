export const ADOPTION = `
alter table servers
  add awaits_acceptance boolean not null default false,
  add is_autostart_held boolean not null default false,
  add own_bridge text,
  add own_vlan integer check (own_vlan between 1 and 4094);
`
