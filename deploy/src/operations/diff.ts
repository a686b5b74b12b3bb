import { without } from '../checks/compatibility.ts'
import { type Outline, outlineOf } from '../checks/platform.ts'
import type { State } from '../environments/environment.ts'
import { revisionIn } from '../environments/history.ts'
import { changedPins, namesIn, type Pin, type PinChange } from '../environments/pins.ts'
import { unlessUnreadable } from '../versions/build.ts'
import { stateInFile } from './apply.ts'
import { bundledNames, type Context, chooseRemotes } from './context.ts'

/** An environment, now or at a revision, or a file for `apply`. */
export type Side = { environment: string; revision: number | null } | { file: string }

interface Delta {
  added: string[]
  removed: string[]
}

interface RemoteDifference extends PinChange {
  /** Null if a side's version is no longer in the store. */
  pages: Delta | null
  endpoints: Delta | null
}

export interface Difference {
  remotes: RemoteDifference[]
  /** The second side's, or null if both agree. */
  previews: boolean | null
}

export async function diff(
  context: Context,
  sides: readonly [Side, Side],
  asked: readonly string[],
): Promise<Difference> {
  const [a, b] = await Promise.all([stateOf(context, sides[0]), stateOf(context, sides[1])])
  const known = [...(await bundledNames(context)), ...namesIn(a.remotes, b.remotes)]
  const names = chooseRemotes(asked, known)
  const remotes = changedPins(a.remotes, b.remotes)
    .filter(({ name }) => names.includes(name))
    .map(async (change): Promise<RemoteDifference> => {
      const from = await outlineAt(context, change.name, change.from)
      const to = await outlineAt(context, change.name, change.to)
      const delta = (part: keyof Parts): Delta | null =>
        from &&
        to && { added: without(to[part], from[part]), removed: without(from[part], to[part]) }
      return { ...change, pages: delta('paths'), endpoints: delta('endpoints') }
    })
  const previews = a.previews === b.previews || asked.length > 0 ? null : b.previews
  return { remotes: await Promise.all(remotes), previews }
}

async function stateOf(context: Context, side: Side): Promise<State> {
  if ('file' in side) return stateInFile(context, side.file)
  const environment = await context.environments.get(side.environment)
  if (side.revision === null) return environment
  const history = await context.environments.wholeHistory(environment)
  return revisionIn(side.environment, history, side.revision)
}

type Parts = Pick<Outline, 'paths' | 'endpoints'>

async function outlineAt(context: Context, name: string, pin: Pin | null): Promise<Parts | null> {
  if (!pin) {
    const { bundled } = await context.berth()
    return bundled.find((each) => each.name === name) ?? { paths: [], endpoints: [] }
  }
  const build = await context.store.find({ name, version: pin.version }).catch(unlessUnreadable)
  return build && outlineOf(build.manifest)
}
