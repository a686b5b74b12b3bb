/** The resident memory of the API process, while viewers come and go and servers change. */

import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { setServerState } from '@berth/contracts'
import type { Caller } from '../../harness/caller.ts'
import { Dice } from '../../harness/dice.ts'
import type { Installation } from '../installation.ts'
import { Audience } from '../live/audience.ts'
import { ADMIN_PAGES, DASHBOARD, type PageQuery, serverOverview } from '../live/pages.ts'
import { operationsEnded, withWorker } from '../live/work.ts'
import { percentile, type Result, type Scenario } from '../scenario.ts'
import { ADMIN, type SeededServer, serverAt } from '../seed/population.ts'

const STREAMS = 500
const ADMIN_STREAMS = 8
const CUSTOMERS = 50
/** So that all are replaced about every two minutes. */
const REOPENED_A_SECOND = 4
const MOST_MB = 400
const MOST_GROWTH = 0.1
/** The percentile that stands for what is left after a collection. A leak raises it. */
const FLOOR = 0.1

/** Each on another node, and each another customer's. */
const WATCHED = Array.from({ length: CUSTOMERS }, (_, index) => serverAt(5000 + index * 100))

interface Seat {
  session: Caller
  page: PageQuery[]
  leave?: () => void
}

export const memory: Scenario = {
  name: 'memory',
  title: `Memory of the API process at the larger size, with ${STREAMS} streams open`,
  async run(bench) {
    const large = await bench.installation('large')
    const admin = await large.signIn(ADMIN)
    const seats = await seatsIn(large, admin)
    const audience = new Audience(large.url)
    const seconds = bench.minutes * 60
    const samples = await withWorker(large, () => watch(large, admin, audience, seats, seconds))
    large.troubles.push(...audience.problems)
    const figures = `${audience.requests} requests, ${audience.events} events`
    return [...judged(samples), { what: `in ${bench.minutes} min`, figures, outcome: '' }]
  },
}

/** Gives the megabytes of each second. */
async function watch(
  site: Installation,
  admin: Caller,
  audience: Audience,
  seats: Seat[],
  seconds: number,
): Promise<number[]> {
  /** The next comes before the last leaves, so that there are never fewer. */
  async function fill(seat: Seat): Promise<void> {
    const { leave } = seat
    seat.leave = await audience.open(seat.session, seat.page)
    leave?.()
  }

  for (const seat of seats) await fill(seat)
  const dice = new Dice(0, 'memory')
  const { pid } = site.api
  const samples: number[] = []
  const endsAt = Date.now() + seconds * 1000
  while (Date.now() < endsAt) {
    const second = sleep(1000)
    for (let left = REOPENED_A_SECOND; left > 0; left--) await fill(dice.pick(seats))
    // It is refused if the last one is still running, which is as good a request.
    const params = { server: dice.pick(WATCHED).uuid }
    await admin.send(setServerState, { params, body: { state: 'restart' } })
    samples.push(await residentMegabytes(pid))
    await second
  }
  await audience.close()
  await operationsEnded(site.db)
  return samples
}

/** The first fifth is for warming up. */
function judged(samples: number[]): Result[] {
  const fifth = Math.floor(samples.length / 5)
  const early = percentile(FLOOR, samples.slice(fifth, 2 * fifth))
  const late = percentile(FLOOR, samples.slice(-fifth))
  const [peak, growth] = [Math.max(...samples), late / early - 1]
  return [
    {
      what: 'highest',
      figures: '',
      outcome: `${peak.toFixed(0)} MB`,
      target: { text: `under ${MOST_MB} MB`, isMet: peak < MOST_MB },
    },
    {
      what: 'floor of the second fifth, and of the last',
      figures: `${early.toFixed(0)} MB → ${late.toFixed(0)} MB`,
      outcome: `${(growth * 100).toFixed(1)}%`,
      target: { text: `at most ${MOST_GROWTH * 100}% more`, isMet: growth <= MOST_GROWTH },
    },
  ]
}

/** A few admins on their lists. Of the customers, one in five is on the dashboard. */
async function seatsIn(site: Installation, admin: Caller): Promise<Seat[]> {
  const owners: { session: Caller; server: SeededServer }[] = []
  for (const server of WATCHED) owners.push({ server, session: await site.signIn(server.owner) })
  const ofAdmins = repeated(ADMIN_PAGES, ADMIN_STREAMS).map((page) => ({ session: admin, page }))
  const ofOwners = repeated(owners, STREAMS - ADMIN_STREAMS).map(({ session, server }, index) => ({
    session,
    page: index < STREAMS / 5 ? DASHBOARD : serverOverview(server.uuid),
  }))
  return [...ofAdmins, ...ofOwners]
}

function repeated<Item>(items: Item[], length: number): Item[] {
  const laps = Array<Item[]>(Math.ceil(length / items.length)).fill(items)
  return laps.flat().slice(0, length)
}

/** It fails if the process has ended, so a restart cannot pass for flatness. */
async function residentMegabytes(pid: number | undefined): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)])
  return (Number(stdout) * 1024) / 1e6
}
