// Rows of both tables are rewritten all the time. Room on their pages spares the indexes that.
export const SAMPLES = `
create table server_totals (
  server_id integer primary key references servers on delete cascade,
  samples integer not null,
  node_id integer not null,
  taken_at timestamptz not null,
  totals jsonb not null
) with (fillfactor = 50);

create table server_averages (
  server_id integer not null references servers on delete cascade,
  timeframe text not null check (timeframe in ('hour', 'day', 'week', 'month')),
  slot smallint not null check (slot between 0 and 180),
  starts_at timestamptz not null,
  seconds real not null check (seconds > 0),
  cpu_used real not null,
  memory_used float8 not null,
  network_in real not null,
  network_out real not null,
  disk_read real not null,
  disk_write real not null,
  primary key (server_id, timeframe, slot)
) with (fillfactor = 80);
`
