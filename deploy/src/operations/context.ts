import type { Platform } from '../checks/platform.ts'
import type { Environments } from '../environments/environments.ts'
import { Refusal } from '../refusal.ts'
import type { Store } from '../versions/store.ts'

/** What every operation works on. */
export interface Context {
  store: Store
  environments: Environments
  /** The Berth that pins are checked against. */
  berth(): Promise<Platform>
}

/** All of `known` if nothing is asked for. A misspelt name would otherwise pass as "no change". */
export function chooseRemotes(asked: readonly string[], known: readonly string[]): string[] {
  const names = [...new Set(known)].toSorted()
  const unknown = asked.find((name) => !names.includes(name))
  if (unknown === undefined) return asked.length > 0 ? [...new Set(asked)] : names
  const choices = names.length > 0 ? ` Choose from: ${names.join(', ')}.` : ''
  throw new Refusal(`There is no remote "${unknown}" here.${choices}`)
}

export async function bundledNames(context: Context): Promise<string[]> {
  return (await context.berth()).bundled.map(({ name }) => name)
}
