/** What makes a whole import unsafe. It is looked for before anything is written. */

import { sql } from 'kysely'
import { StartupError } from '../startup-error.ts'
import { KINDS, keysIn, subjectOf } from './kinds.ts'
import { newcomersByEmail } from './records/users.ts'
import type { Run } from './run.ts'

const MOST_NAMED = 20

/** Their ids may be in another billing system's hands, or in a running operation's. */
const UNMOVABLE = ['nodes', 'address_pools', 'addresses', 'servers'] as const

export async function refuseClashes(run: Run): Promise<void> {
  refuseAnotherPanel(run)
  await refuseClaimants(run)
  const clashes = [...(await takenIds(run)), ...(await ownersInTheWay(run)), ...(await twins(run))]
  if (clashes.length === 0) return
  const more = clashes.length - MOST_NAMED
  throw new StartupError(
    [
      "Berth has records of its own where Convoy's must go:",
      ...clashes.slice(0, MOST_NAMED).map((clash) => `  ${clash}`),
      ...(more > 0 ? [`  And ${more} more.`] : []),
      'Remove them from Berth, or import into a new panel. Forgetting a server keeps its VM.',
    ].join('\n'),
  )
}

/** Another panel's user 7 would pass for a change to this one's. A new address alone is fine. */
function refuseAnotherPanel({ ledger, source }: Run): void {
  if (!ledger.earlier) return
  const matches = source.servers.flatMap(({ id, uuid }) => {
    const before = ledger.recall('servers', id)
    return before ? before.uuid === uuid : []
  })
  const isKnown =
    ledger.earlier.origin === source.origin ||
    matches.length > 0 ||
    keysIn(source).template_groups.some((uuid) => ledger.recall('template_groups', uuid))
  if (isKnown && matches.every(Boolean)) return
  throw new StartupError(
    `This is not the panel that was imported from ${ledger.earlier.origin}: its servers are others. One Berth takes one Convoy, since their ids would clash.`,
  )
}

/** The same e-mail makes the same person, so whoever merely claims one would get its servers. */
async function refuseClaimants(run: Run): Promise<void> {
  const emails = newcomersByEmail(run)
  const unconfirmed = await run.db.query
    .selectFrom('users')
    .select(['id', 'email', 'email_key'])
    .where('email_unconfirmed', '=', true)
    .orderBy('id')
    .execute()
  const claimants = unconfirmed.filter(
    ({ id, email_key }) => emails.has(email_key) && !run.ledger.recall('users', id),
  )
  if (claimants.length === 0) return
  throw new StartupError(
    [
      "These have entered the e-mail of one of Convoy's users, but have not confirmed it:",
      ...claimants.map(({ id, email }) => `  ${subjectOf('users', id, email)}`),
      "Confirm it on the user's page, or give them another.",
    ].join('\n'),
  )
}

async function takenIds({ db, ledger, source }: Run): Promise<string[]> {
  const keys = keysIn(source)
  const clashes: string[][] = []
  for (const kind of UNMOVABLE) {
    const ids = keys[kind].filter((id) => !ledger.recall(kind, id))
    const { rows } = await sql<{ id: number; name: string }>`
      select id, ${sql.ref(KINDS[kind].name)} as name from ${sql.table(kind)}
      where id = any(${ids}::int[]) order by id
    `.execute(db.query)
    clashes.push(rows.map(({ id, name }) => `${subjectOf(kind, id, name)} has an id of Convoy's.`))
  }
  return clashes.flat()
}

/** Whoever has servers may be known by their id to a billing system. */
async function ownersInTheWay(run: Run): Promise<string[]> {
  const { db, ledger, source } = run
  const arriving = source.users.filter(({ id }) => !ledger.recall('users', id))
  const ids = new Set(arriving.map(({ id }) => id))
  const emails = newcomersByEmail(run)
  const owners = await db.query
    .selectFrom('users')
    .select(['id', 'email', 'email_key'])
    .where('id', 'in', db.query.selectFrom('servers').select('user_id'))
    .execute()
  return owners
    .filter(({ id, email_key }) => ids.has(id) && emails.get(email_key) !== id)
    .map(
      ({ id, email }) => `${subjectOf('users', id, email)} has servers, and another person's id.`,
    )
}

async function twins({ db, ledger, source }: Run): Promise<string[]> {
  const nodes = await db.query.selectFrom('nodes').selectAll().execute()
  return nodes
    .filter(({ id }) => !ledger.recall('nodes', id))
    .filter(({ fqdn, port, name_in_cluster }) =>
      source.nodes.some(
        (node) =>
          node.fqdn.toLowerCase() === fqdn &&
          node.port === port &&
          node.cluster === name_in_cluster,
      ),
    )
    .map(({ id, name }) => `${subjectOf('nodes', id, name)} is one of Convoy's nodes.`)
}
