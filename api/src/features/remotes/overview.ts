import type { RemotesOverview, Revision, ServedRemote } from '@berth/contracts'
import { changesIn, type Environment, nameOf } from '@berth/deploy'
import type { Database } from '../../database/database.ts'
import type { FrontEnd, RemoteApp } from '../../web/front-end.ts'
import type { Actor } from '../sessions/actor.ts'
import { reportTotals } from './load-errors.ts'
import { remotesOfSession } from './previews.ts'

export async function remotesOverview(
  db: Database,
  frontEnd: FrontEnd,
  actor: Actor,
): Promise<RemotesOverview> {
  const { releases } = frontEnd
  const [release, own, totals] = await Promise.all([
    releases.current(),
    remotesOfSession(db, frontEnd, actor),
    reportTotals(db),
  ])
  const { environment } = release
  const usual = await frontEnd.remotesIn(release)
  const previews = own.filter(({ source }) => source === 'preview')

  function describe(name: string): ServedRemote {
    const [served, preview] = [usual, previews].map((apps) =>
      apps.find((app) => nameOf(app) === name),
    )
    const version = served?.manifest.version ?? null
    return {
      name,
      version,
      source: served?.source ?? null,
      problems: served ? problemsOf(served) : [],
      preview: preview
        ? { version: preview.manifest.version, problems: problemsOf(preview) }
        : null,
      reports: totals.find((row) => row.remote === name && row.version === version)?.total ?? 0,
    }
  }

  return {
    environment,
    fault: releases.fault,
    remotes: [...new Set([...usual, ...previews].map(nameOf))].toSorted().map(describe),
    history: environment ? historyOf(environment) : [],
  }
}

function historyOf(environment: Environment): Revision[] {
  return changesIn(environment).map(({ remotes, ...revision }) => ({
    ...revision,
    changes: remotes.map(({ name, from, to }) => ({
      remote: name,
      from: from?.version ?? null,
      to: to?.version ?? null,
    })),
  }))
}

function problemsOf({ problems }: RemoteApp): string[] {
  return problems.map(({ message }) => message)
}
