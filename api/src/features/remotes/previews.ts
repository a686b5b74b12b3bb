import { nameOf, type Release } from '@berth/deploy'
import type { Database } from '../../database/database.ts'
import type { PreviewTable } from '../../database/tables/remotes.ts'
import { adminsOnly, conflict, found, notFound } from '../../http/refusals.ts'
import type { FrontEnd, RemoteApp } from '../../web/front-end.ts'
import { holdAccount } from '../account/hold-account.ts'
import { type Author, record } from '../activity/store.ts'
import type { Actor, SessionActor } from '../sessions/actor.ts'
import { isPublished } from './published.ts'

type Wanted = Pick<PreviewTable, 'remote' | 'version'>

/** The versions that this session previews in this environment, by remote. */
export async function previewsOf(
  db: Database,
  environment: string | null,
  actor: Actor | null,
): Promise<Record<string, string>> {
  if (environment === null || !actor?.user.root_admin || actor.sessionId === null) return {}
  const rows = await db.query
    .selectFrom('previews')
    .select(['remote', 'version'])
    .where('session_id', '=', actor.sessionId)
    .where('environment', '=', environment)
    .execute()
  return Object.fromEntries(rows.map(({ remote, version }) => [remote, version]))
}

export async function remotesOfSession(
  db: Database,
  frontEnd: FrontEnd,
  actor: Actor,
): Promise<RemoteApp[]> {
  return frontEnd.remotes(await previewsOf(db, frontEnd.environment, actor))
}

export async function beginPreview(
  db: Database,
  frontEnd: FrontEnd,
  actor: SessionActor,
  wanted: Wanted,
): Promise<void> {
  const others = await previewsOf(db, frontEnd.environment, actor)
  const environment = await requirePreviewable(frontEnd, others, wanted)
  const { remote, version } = wanted
  await db.transaction(async () => {
    // Held, or a demotion at this very moment would miss the new preview.
    if (!(await holdAccount(db, actor)).root_admin) throw adminsOnly()
    await db.query
      .insertInto('previews')
      .values({ session_id: actor.sessionId, remote, version, environment })
      .onConflict((row) =>
        row.columns(['session_id', 'remote']).doUpdateSet({ version, environment }),
      )
      .execute()
    const summary = `Started a preview of ${remote} ${version}`
    await record(db, actor, { event: 'remote.preview_start', summary, changed: ['release'] })
  })
}

/** Runs a pin's checks, beside the session's other previews. Gives the environment's name. */
async function requirePreviewable(
  { releases, devServers }: FrontEnd,
  others: Record<string, string>,
  wanted: Wanted,
): Promise<string> {
  const { remote, version } = wanted
  const current = await releases.current()
  if (!current.environment?.previews) {
    throw conflict('previews_off', "This panel's environment does not allow previews.")
  }
  if (serves(current, wanted)) {
    throw conflict('already_served', `Everyone already gets ${remote} ${version}.`)
  }
  if (devServers.has(remote)) {
    throw conflict('in_development', `This panel takes ${remote} from its development server.`)
  }
  if (!(await isPublished(releases.store, wanted))) throw notFound('version')

  const { remotes } = await releases.withPreviews({ ...others, [remote]: version })
  const preview = remotes.find((each) => each.source === 'preview' && nameOf(each) === remote)
  const reasons = found(preview, 'version')
    .problems.map(({ message }) => message)
    .join(' ')
  if (reasons) throw conflict('refused', `The checks refuse this version: ${reasons}`)
  return current.environment.name
}

function serves({ remotes }: Release, { remote, version }: Wanted): boolean {
  return remotes.some((each) => nameOf(each) === remote && each.manifest.version === version)
}

export function endPreview(db: Database, actor: SessionActor, remote: string): Promise<void> {
  return db.transaction(async () => {
    const ended = await db.query
      .deleteFrom('previews')
      .where('session_id', '=', actor.sessionId)
      .where('remote', '=', remote)
      .returningAll()
      .executeTakeFirst()
    await recordEnd(db, actor, found(ended, 'preview'), actor.id)
  })
}

/** For an admin who is demoted. Promoting them again brings no preview back. */
export async function endPreviewsOf(db: Database, actor: Actor, userId: number): Promise<void> {
  const ended = await db.query
    .deleteFrom('previews')
    .using('sessions')
    .whereRef('sessions.id', '=', 'previews.session_id')
    .where('sessions.user_id', '=', userId)
    .returning(['remote', 'version'])
    .execute()
  for (const preview of ended) await recordEnd(db, actor, preview, actor.id)
}

/** Ends the previews that the environment no longer allows, and those of a version now pinned or pruned. */
export async function endLapsedPreviews(
  db: Database,
  { releases }: FrontEnd,
  release: Release,
): Promise<void> {
  const { environment } = release
  if (!environment || releases.fault) return
  const previews = await db.query
    .selectFrom('previews')
    .select(['remote', 'version'])
    .distinct()
    .where('environment', '=', environment.name)
    .execute()

  for (const preview of previews) {
    const { remote, version } = preview
    // A store that does not answer has pruned nothing.
    const isKept = (): Promise<boolean> => isPublished(releases.store, preview).catch(() => true)
    if (environment.previews && !serves(release, preview) && (await isKept())) continue
    await db.transaction(async () => {
      const ended = await db.query
        .deleteFrom('previews')
        .using('sessions')
        .whereRef('sessions.id', '=', 'previews.session_id')
        .where((is) => is.and({ remote, version, environment: environment.name }))
        .returning('sessions.user_id')
        .execute()
      for (const { user_id } of ended) await recordEnd(db, null, preview, user_id)
    })
  }
}

function recordEnd(
  db: Database,
  author: Author,
  { remote, version }: Wanted,
  userId: number,
): Promise<void> {
  const summary = `Ended the preview of ${remote} ${version}`
  return record(db, author, { event: 'remote.preview_stop', summary, userId, changed: ['release'] })
}
