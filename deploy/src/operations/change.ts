/** The one way in which an environment is written. */

import { isDeepStrictEqual } from 'node:util'
import { audit } from '../checks/audit.ts'
import type { Problem } from '../checks/problem.ts'
import { differ, type Environment, type Revision, type State } from '../environments/environment.ts'
import { StaleWrite, type StoredEnvironment } from '../environments/environments.ts'
import { changedPins, type PinChange } from '../environments/pins.ts'
import { Refusal } from '../refusal.ts'
import type { Context } from './context.ts'

const MOST_ATTEMPTS = 10

export interface ChangeRequest {
  environment: string
  by: string
  why: string | null
  /** The revision that the caller last saw, or 0 for an environment that is not there yet. */
  expect: number | null
  dryRun: boolean
}

export interface Outcome {
  environment: string
  /** Afterwards. */
  revision: number
  /** In a dry run, whether it would be. */
  changed: boolean
  remotes: PinChange[]
  /** Null where it stays as it was. */
  previews: boolean | null
  /** What was wrong with other pins before, and still is. */
  warnings: Problem[]
}

export class FailedChecks extends Refusal {
  readonly problems: readonly Problem[]

  constructor(environment: string, problems: readonly Problem[]) {
    super(
      [`${environment} was not changed.`, ...problems.map(({ message }) => message)].join('\n- '),
    )
    this.problems = problems
  }
}

interface Plan {
  action: string
  mayCreate?: boolean
  decide(present: Environment): Partial<State> | Promise<Partial<State>>
}

/**
 * Teams release at the same moment, so a write that another came before is worked out and checked
 * again. It goes ahead only if it would change just what it meant to; otherwise it is stale.
 */
export async function change(
  context: Context,
  request: ChangeRequest,
  plan: Plan,
): Promise<Outcome> {
  let draft = await draftOf(context, request, plan)
  for (let attempt = 1; ; attempt++) {
    try {
      return await carryOut(context, request, draft)
    } catch (error) {
      if (!(error instanceof StaleWrite) || attempt === MOST_ATTEMPTS) throw error
      const meant = draft.outcome
      draft = await draftOf(context, request, plan)
      if (!isDeepStrictEqual({ ...draft.outcome, revision: meant.revision }, meant)) throw error
    }
  }
}

interface Draft {
  stored: StoredEnvironment | null
  next: Revision
  outcome: Omit<Outcome, 'warnings'>
}

async function draftOf(
  { environments }: Context,
  { environment: name, by, why, expect }: ChangeRequest,
  { action, mayCreate, decide }: Plan,
): Promise<Draft> {
  const stored = await (mayCreate ? environments.find(name) : environments.get(name))
  const present = stored ?? blank(name)
  refuseStale(present, expect)
  const { remotes = present.remotes, previews = present.previews } = await decide(present)
  const at = new Date().toISOString()
  const next = { revision: present.revision + 1, action, at, by, why, remotes, previews }
  const outcome = {
    environment: name,
    revision: present.revision,
    changed: !stored || differ(present, next),
    remotes: changedPins(present.remotes, remotes),
    previews: previews === present.previews ? null : previews,
  }
  return { stored, next, outcome }
}

async function carryOut(
  context: Context,
  { environment: name, dryRun }: ChangeRequest,
  { stored, next, outcome }: Draft,
): Promise<Outcome> {
  const { changed, remotes } = outcome
  const warnings =
    remotes.length > 0 ? await check(context, stored ?? blank(name), next, remotes) : []
  if (dryRun || !changed) return { ...outcome, warnings }
  await context.environments.append(name, stored, next)
  await refusePruned(context, name, remotes)
  return { ...outcome, revision: next.revision, warnings }
}

function blank(name: string): Environment {
  return { name, revision: 0, remotes: {}, previews: false, history: [], namedBundled: [] }
}

function refuseStale({ name, revision, history }: Environment, expected: number | null): void {
  if (expected === null || expected === revision) return
  const { by, at } = history.at(-1) ?? {}
  const author = by && at ? `, made by ${by} at ${at}` : ''
  throw new Refusal(
    `${name} is at revision ${revision}${author}, not at ${expected}. Nothing was written. Look at what changed, then run the command again.`,
  )
}

/** Refuses new problems, and gives the old ones: they must not stop another team's release. */
async function check(
  context: Context,
  present: Environment,
  next: Revision,
  changes: readonly PinChange[],
): Promise<Problem[]> {
  const berth = await context.berth()
  const isChanged = (remote: string): boolean => changes.some(({ name }) => name === remote)
  const [before, after] = await Promise.all([
    audit(context.store, berth, present.history, () => false),
    audit(context.store, berth, [...present.history, next], isChanged),
  ])
  const problems = [...after].flatMap(([remote, found]) =>
    isChanged(remote) || before.get(remote)?.length === 0 ? found : [],
  )
  if (problems.length > 0) throw new FailedChecks(present.name, problems)
  return [...after.values()].flat()
}

/** A prune either saw this pin and spared its version, or is caught here. */
async function refusePruned(
  { store }: Context,
  environment: string,
  changes: readonly PinChange[],
): Promise<void> {
  for (const { name, to } of changes) {
    if (!to || (await store.find({ name, version: to.version }))) continue
    throw new Refusal(
      `${environment} now pins ${name} ${to.version}, which was pruned at the same moment. Panels keep their last good pins. Publish it again, or roll back.`,
    )
  }
}
