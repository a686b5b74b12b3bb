export const MEDIA = `
alter table isos
  add state text not null default 'ready' check (state in ('downloading', 'failed', 'ready')),
  add source text,
  add withdrawn_until timestamptz;

create table iso_downloads (
  iso_id integer primary key references isos on delete cascade,
  sealed_link text not null,
  checksum text,
  received bigint not null default 0,
  started_at timestamptz not null default now(),
  sent_at timestamptz,
  task text,
  unreachable_since timestamptz,
  stop_reason text,
  failure text,
  detail text,
  turn integer not null default 0,
  due_at timestamptz default now()
);
`
