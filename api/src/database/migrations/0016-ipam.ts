export const IPAM = `
alter table addresses
  add releasing_from integer references servers on delete set null,
  add is_retired boolean not null default false,
  add check (num_nonnulls(server_id, reserved_note, releasing_from) <= 1);
create index on addresses (releasing_from) where releasing_from is not null;
create index on addresses (address);
create index on addresses (mac_address) where mac_address is not null;

alter table servers add former_vlans integer[] not null default '{}';
`
