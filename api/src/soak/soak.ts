/** Many customers at work on two API and two worker processes, while everything around them fails. */

import { setTimeout as sleep } from 'node:timers/promises'
import { pino } from 'pino'
import { messageOf } from '../errors.ts'
import { startParts } from '../processes/parts.ts'
import { repeat } from '../repeat.ts'
import { disagreements } from '../testing/agreement/index.ts'
import { CHOICES } from './actions.ts'
import { placeBystanders } from './bystanders.ts'
import { Customer } from './customer.ts'
import { Dice } from '../harness/dice.ts'
import { FAULTS, type Fault } from './havoc.ts'
import { Tally } from '../harness/tally.ts'
import { buildWorld, type OwnPostgres, type World } from './world.ts'

const CUSTOMERS = 20
/** Each group of faults goes through its list about once in so many operations. */
const OPERATIONS_A_CYCLE = 300
/** From here on, chance has had time to pick every action. */
const ENOUGH_FOR_EVERY_ACTION = 1000
const AGREEMENT_MS = 60_000

export interface SoakOptions {
  seed: number
  /** How many requests must have been accepted. Every fault strikes at least once, however few. */
  operations: number
  postgres: OwnPostgres
  /** An empty one, for the nodes' state and the processes' logs. */
  folder: string
  /** Ends the run early, as a failure. */
  signal: AbortSignal
  onProgress?(tally: Tally): void
}

/** The soak has passed if the tally has no findings. */
export async function runSoak(options: SoakOptions): Promise<Tally> {
  const { postgres, folder, signal } = options
  const tally = new Tally()
  const log = pino({ level: 'silent' })
  const aborted = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason)),
  )
  const run = startParts(log, async (onStop) => {
    const world = await Promise.race([buildWorld(postgres, folder, tally, onStop), aborted])
    const chores = repeat(log, 2000, () => {
      options.onProgress?.(tally)
      return world.records.skipRetryPauses()
    })
    // Not awaited, since it may be waiting for a database that stays down.
    onStop(async () => void chores.stop())
    await Promise.race([soak(world, options), aborted])
    return {}
  })
  await run.then(
    ({ stop }) => stop(),
    (error: unknown) => tally.findings.push(`The soak broke off: ${messageOf(error)}`),
  )
  return tally
}

async function soak(world: World, { seed, operations, signal }: SoakOptions): Promise<void> {
  const { tally, owners } = world
  await clustersFound(world)
  const checkBystanders = await placeBystanders(world, new Dice(seed, 'bystanders'))

  const faults = Object.values(FAULTS).flatMap((group) => Object.keys(group))
  const isEnough = (): boolean =>
    signal.aborted ||
    (tally.accepted.total >= operations && faults.every((name) => tally.faults.of(name) > 0))

  const customers = Array.from({ length: CUSTOMERS }, (_, index) => {
    const dice = new Dice(seed, `customer-${index}`)
    return new Customer(world, `customer-${index}`, dice.pick(owners), dice)
  })
  async function work(customer: Customer): Promise<void> {
    while (!isEnough()) await customer.playRound()
  }
  async function strike([name, group]: [string, Record<string, Fault>]): Promise<void> {
    const dice = new Dice(seed, name)
    const apart = Math.min(OPERATIONS_A_CYCLE, operations / 2) / Object.keys(group).length
    let due = apart
    do {
      for (const [fault, inflict] of dice.shuffled(Object.entries(group))) {
        while (tally.accepted.total < due && !isEnough()) await sleep(100)
        if (tally.faults.of(fault) > 0 && tally.accepted.total >= operations) return
        if (signal.aborted) return
        await inflict(world, dice)
        tally.faults.add(fault)
        due = Math.max(due + apart, tally.accepted.total + apart / 4)
      }
    } while (operations >= OPERATIONS_A_CYCLE)
  }
  await Promise.all([...customers.map(work), ...Object.entries(FAULTS).map(strike)])

  await Promise.all(customers.map((customer) => customer.auditAtRest([])))
  tally.findings.push(...(await lastingDisagreements(world)))
  checkBystanders()
  await Promise.all([...world.apis, ...world.workers].map((service) => service.stop('SIGTERM')))
  tally.findings.push(...tooLittle(tally, operations))
}

/** Servers can move only between nodes that the watcher has found to be one cluster. */
async function clustersFound({ records }: World): Promise<void> {
  const unplaced = (): Promise<unknown[]> =>
    records.read(({ query }) =>
      query.selectFrom('nodes').select('id').where('cluster_members', 'is', null).execute(),
    )
  while ((await unplaced()).length > 0) await sleep(100)
}

/** An archive that is no longer wanted takes a moment to go. */
async function lastingDisagreements({ records, sites }: World): Promise<string[]> {
  const nodes = new Map(sites.map(({ id, simulated }) => [id, simulated]))
  for (const giveUpAt = Date.now() + AGREEMENT_MS; ; await sleep(1000)) {
    const found = await records.read((db) => disagreements(db, nodes))
    if (found.length === 0 || Date.now() > giveUpAt) return found
  }
}

/** A soak in which little happened proves nothing. */
function tooLittle({ accepted, endings, revived }: Tally, operations: number): string[] {
  const expected = operations < ENOUGH_FOR_EVERY_ACTION ? [] : CHOICES.map(({ name }) => name)
  const missing = expected.filter((name) => name !== 'trespass' && accepted.of(name) === 0)
  return [
    missing.length > 0 && `No ${missing.join(' or ')} was accepted.`,
    endings.of('succeeded') < 0.7 * endings.total && 'Too few operations succeeded.',
    revived === 0 && 'No fault caught a worker in the middle of an operation.',
  ].filter((problem) => problem !== false)
}
