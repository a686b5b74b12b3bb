export const STREAMS = `
create table event_streams (
  id uuid primary key default gen_random_uuid(),
  user_id integer not null references users on delete cascade,
  expires_at timestamptz not null
);
create index on event_streams (user_id);

create index on operations (finished_at);
`
