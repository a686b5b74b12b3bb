/** What the palette finds through the API, by the searches that the remotes declare. */

import { type Page, urlFor } from '@berth/contracts'
import type { RemoteDeclaration, Role, SearchDeclaration } from '@berth/sdk/declaration'
import { referenceQuery } from '@berth/sdk/host'
import { List } from 'lucide'
import type { Translate } from '../navigation/crumbs.ts'
import { allows, type Command, type CommandGroup } from './commands.ts'

const ROWS = 5

type Row = Record<string, string | number | null>

export interface Findings {
  groups: CommandGroup[]
  /** The titles of the searches that failed. The others still show. */
  failed: string[]
}

export async function find(
  text: string,
  role: Role,
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): Promise<Findings> {
  const outcomes = await Promise.all(
    remotes
      .flatMap((remote) => (remote.searches ?? []).map((search) => ({ search, remote })))
      .filter(({ search }) => allows({ role }, search.role))
      .sort((a, b) => a.search.order - b.search.order)
      .map(async ({ search, remote }) => ({
        title: t(`${remote.name}.nav:${search.label}`),
        commands: await run(search, text, t).catch(() => null),
      })),
  )
  return {
    groups: outcomes.flatMap(({ title, commands }) => (commands ? { title, commands } : [])),
    failed: outcomes.flatMap(({ title, commands }) => (commands ? [] : title)),
  }
}

async function run(search: SearchDeclaration, text: string, t: Translate): Promise<Command[]> {
  const { endpoint, icon, title, detail, to, list } = search
  const query = { ...search.query, 'filter[*]': text, per_page: ROWS }
  const { data, meta } = await referenceQuery<Page<Row>>(endpoint, { query }).queryFn()
  const commands: Command[] = data.map((row) => ({
    label: String(row[title] ?? ''),
    detail: detail && String(row[detail] ?? ''),
    icon,
    effect: urlFor(to, row),
  }))
  const { total } = meta.pagination
  if (list === undefined || total <= data.length) return commands
  const label = t('palette.showAll', { count: total })
  return [...commands, { label, icon: List, effect: urlFor(list, {}, { q: text }) }]
}
