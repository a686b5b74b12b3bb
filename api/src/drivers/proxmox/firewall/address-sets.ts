import * as v from 'valibot'
import { Config, Flag } from '../replies.ts'
import type { FirewallFile } from './file.ts'

export const Named = v.array(v.object({ name: v.string() }))

export const Entries = v.array(v.object({ cidr: v.string(), nomatch: Flag }))

const STAGED_SET = 'berth-staged'

/** Adds before it removes, so that an address that stays is never cut off. */
export async function fillSet(
  file: FirewallFile,
  name: string,
  addresses: readonly string[],
): Promise<void> {
  const sets = await file.read('ipset', Named)
  const exists = (wanted: string): boolean => sets.some((set) => set.name === wanted)
  if (exists(name)) return fillExistingSet(file, name, addresses)

  // An address filter acts as soon as it exists, so behind a live firewall it must never be empty.
  const first = (await file.read('options', Config)).enable === '1' ? STAGED_SET : name
  if (!exists(first)) await file.write('POST', 'ipset', { name: first })
  await fillExistingSet(file, first, addresses)
  if (first !== name) await file.write('POST', 'ipset', { name, rename: first })
}

async function fillExistingSet(
  file: FirewallFile,
  name: string,
  addresses: readonly string[],
): Promise<void> {
  const entries = await file.read(`ipset/${name}`, Entries)
  const pathOf = (cidr: string): string => `ipset/${name}/${encodeURIComponent(cidr)}`
  for (const cidr of addresses) {
    const entry = entries.find((candidate) => candidate.cidr === cidr)
    if (!entry) await file.write('POST', `ipset/${name}`, { cidr })
    else if (entry.nomatch) await file.write('PUT', pathOf(cidr), { nomatch: false })
  }
  for (const { cidr } of entries) {
    if (!addresses.includes(cidr)) await file.write('DELETE', pathOf(cidr))
  }
}

/** What a template or an old backup brought along. No rule may refer to any of it by now. */
export async function removeOtherSetsAndAliases(file: FirewallFile, kept: string): Promise<void> {
  for (const { name } of await file.read('ipset', Named)) {
    if (name === kept) continue
    await file.write('DELETE', `ipset/${encodeURIComponent(name)}`, { force: true })
  }
  for (const { name } of await file.read('aliases', Named)) {
    await file.write('DELETE', `aliases/${encodeURIComponent(name)}`)
  }
}
