/** Keeps `row_counts` for a table. `counted` gives each kind, owner, label and amount that a row adds. */
function counting(table: string, counted: string, { alsoUpdates = false } = {}): string[] {
  const add = (rows: string): string => `
    insert into row_counts
    select counted.kind, owner, label, sum(sign * amount) from (${rows}) as row,
      lateral (${counted}) as counted (kind, owner, label, amount)
    where owner is not null and label is not null
    group by counted.kind, owner, label having sum(sign * amount) <> 0`
  const [added, removed] = ['select 1 as sign, * from added', 'select -1 as sign, * from removed']
  const trigger = (event: string, tables: string): string => `
    create trigger counts_${event}s after ${event} on ${table} referencing ${tables}
    for each statement execute function count_${table}()`
  return [
    `create or replace function count_${table}() returns trigger language plpgsql as $$ begin
      case tg_op
        when 'INSERT' then ${add(added)};
        when 'DELETE' then ${add(removed)};
        else ${add(`${added} union all ${removed}`)};
      end case;
      return null;
    end $$`,
    trigger('insert', 'new table as added'),
    trigger('delete', 'old table as removed'),
    ...(alsoUpdates ? [trigger('update', 'old table as removed new table as added')] : []),
    add(`select 1 as sign, * from ${table}`),
  ]
}

/** As `contains()` joins them. */
function joined(...columns: string[]): string {
  return `(${columns.map((column) => `coalesce(${column}::text, '')`).join(' || chr(31) || ')})`
}

function trigramIndex(table: string, expressions: string[], where = ''): string {
  const keys = expressions.map((expression) => `${expression} %1$s.gin_trgm_ops`).join(', ')
  // Each search reads the whole list of pending entries, which by default may be 4 MB.
  return `execute format($index$
    create index if not exists ${table}_search on ${table} using gin (${keys})
    with (gin_pending_list_limit = 128) ${where} $index$, home);`
}

export const SCALE = [
  'create table row_counts (kind text not null, owner integer not null, label text not null, amount bigint not null)',
  'create index on row_counts (kind, owner)',
  ...counting(
    'activity',
    `values ('activity', 0, event, 1), ('activity_text', 0, event, 1), ('activity_text', 0, summary, 1),
      ('activity_text', 0, actor_name, 1), ('activity_text', 0, server_name, 1), ('activity_text', 0, token_name, 1)`,
  ),
  ...counting(
    'addresses',
    `select 'addresses', pool_id, case
      when server_id is not null then 'assigned'
      when releasing_from is not null then 'releasing'
      when reserved_note is not null then 'reserved'
      else 'free' end, 1`,
    { alsoUpdates: true },
  ),
  ...counting('operations', `select 'operations', 0, '', 1`),
  ...counting(
    'servers',
    `values ('servers', coalesce(plan_id, 0), '', 1::bigint), ('allocation', node_id, 'servers', 1),
      ('allocation', node_id, 'memory', memory), ('allocation', moving_to, 'memory', memory),
      ('allocation', node_id, 'disk', disk), ('allocation', moving_to, 'disk', disk)`,
    { alsoUpdates: true },
  ),
  ...counting('webhook_deliveries', `select 'deliveries', webhook_id, '', 1`),

  `create index activity_texts on activity using gin ((array[
    hashtextextended(summary, 0), hashtextextended(event, 0), hashtextextended(actor_name, 0),
    hashtextextended(server_name, 0), hashtextextended(token_name, 0)
  ])) with (gin_pending_list_limit = 128)`,
  `create index operations_running_first on operations ((state in ('running', 'undoing')), id)`,
  'create index on servers (lower(name), id)',
  'create index on servers (status) where status is not null',
  'create index on users (created_at, id)',

  // A server without the extension searches by reading every row, until this is called again.
  `create or replace function add_search_indexes() returns boolean language plpgsql as $$
  declare home regnamespace;
  begin
    if not exists (select from pg_available_extensions where name = 'pg_trgm') then
      return false;
    end if;
    begin
      create extension if not exists pg_trgm;
    exception when others then
      return false;
    end;
    select extnamespace into home from pg_extension where extname = 'pg_trgm';
    if not has_schema_privilege(home, 'usage') then
      return false;
    end if;
    ${trigramIndex('servers', [joined('name', 'hostname', 'uuid'), joined('name', 'hostname')])}
    ${trigramIndex('users', [joined('name', 'email')])}
    ${trigramIndex('webhook_deliveries', [joined('message_id', 'subject', 'payload')])}
    ${trigramIndex('row_counts', ['label'], "where kind = 'activity_text'")}
    ${trigramIndex('addresses', [
      "translate(host(address), '.:', 'xy')",
      "replace(mac_address::text, ':', '')",
      'reserved_note',
    ])}
    return true;
  end $$`,
  'select add_search_indexes()',
  'analyze row_counts, activity, addresses, operations, servers, users, webhook_deliveries',
]
