export const MOVES = `
alter table servers
  add moving_to integer references nodes,
  add is_move_unsettled boolean not null default false,
  add check (moving_to <> node_id),
  add check (moving_to is not null or not is_move_unsettled);
create index on servers (moving_to) where moving_to is not null;

alter table operation_tasks add node_id integer references nodes on delete set null;
update operation_tasks set node_id = servers.node_id
  from operations join servers on servers.id = operations.server_id
  where operations.id = operation_id;

create table maintenances (
  node_id integer primary key references nodes on delete cascade,
  moves_servers boolean not null,
  moved integer not null default 0,
  started_by text not null,
  since timestamptz not null default now()
);

create table stuck_servers (
  server_id integer primary key references servers on delete cascade,
  node_id integer not null references maintenances on delete cascade,
  reasons jsonb not null,
  operation_id bigint references operations on delete set null,
  retry_at timestamptz
);
create index on stuck_servers (node_id);
`
