export const SERVERS = `
alter table servers add port_speed integer check (port_speed >= 0);
alter table node_health add cores integer;
`
