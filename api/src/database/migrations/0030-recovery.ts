export const RECOVERY = `
create table recovery (
  backup_taken_at timestamptz not null,
  restored_at timestamptz not null default now(),
  only_row boolean not null default true unique check (only_row)
);

create table held_nodes (
  node_id integer primary key references nodes on delete cascade,
  backup_taken_at timestamptz not null,
  restored_at timestamptz not null
);
`
