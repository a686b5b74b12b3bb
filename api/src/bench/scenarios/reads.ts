/** The p95 of each call at both sizes. Their samples alternate, so that noise falls on both alike. */

import { createToken, type Page } from '@berth/contracts'
import { Client } from 'undici'
import type { Installation } from '../installation.ts'
import { atMost, type Bench, percentile, type Result, type Scenario } from '../scenario.ts'
import { ADMIN, customerAt } from '../seed/population.ts'
import { DETAILS, LISTS, OVERVIEWS, SEARCHES, type TimedCall } from './calls.ts'

const WARM_UP = 30
const SAMPLES = 300

export const details = timing('details', 'Detail calls', 1.5, DETAILS)
export const searches = timing('searches', 'Searches that match few rows', 1.5, SEARCHES)
export const overviews = timing('overviews', 'Overviews', 3, OVERVIEWS)
export const lists = timing('lists', 'Unfiltered lists', 3, LISTS, ['first', 'last'])

type End = 'first' | 'last'

function timing(
  name: string,
  title: string,
  limit: number,
  calls: TimedCall[],
  ends?: End[],
): Scenario {
  async function run(bench: Bench): Promise<Result[]> {
    const small = await Reader.of(await bench.installation('small'))
    const large = await Reader.of(await bench.installation('large'))
    const results = []
    for (const call of calls) {
      for (const end of ends ?? [null]) {
        const sides = [await small.sampler(call, end), await large.sampler(call, end)]
        const [before = 0, after = 0] = await p95sOf(sides)
        results.push({
          what: end ? `${call.name}, ${end} page` : call.name,
          figures: `${before.toFixed(1)} ms → ${after.toFixed(1).padStart(5)} ms`,
          ...atMost(limit, after / before),
        })
      }
    }
    await Promise.all([small.close(), large.close()])
    return results
  }
  return { name, title: `${title}: p95 at the smaller size and at the larger`, run }
}

/** Gives the milliseconds of one call. */
type Sampler = (round: number) => Promise<number>

async function p95sOf(samplers: Sampler[]): Promise<number[]> {
  const sides = samplers.map((sample) => ({ sample, times: [] as number[] }))
  for (let round = 0; round < WARM_UP + SAMPLES; round++) {
    for (const { sample, times } of sides) times.push(await sample(round))
  }
  return sides.map(({ times }) => percentile(0.95, times.slice(WARM_UP)))
}

type Credentials = Record<TimedCall['as'], Record<string, string>>

/** One kept connection, with each caller's credentials. */
class Reader {
  readonly #client: Client
  readonly #headers: Credentials

  private constructor(url: string, headers: Credentials) {
    this.#client = new Client(url)
    this.#headers = headers
  }

  static async of(installation: Installation): Promise<Reader> {
    const admin = await installation.signIn(ADMIN)
    const customer = await installation.signIn(customerAt(0))
    const { data: token } = await admin.call(createToken, { body: { name: 'Benchmark' } })
    return new Reader(installation.url, {
      admin: { cookie: admin.cookie },
      customer: { cookie: customer.cookie },
      billing: { authorization: `Bearer ${token.plain_text_token}` },
    })
  }

  /** A call that finds nothing would be quick for the wrong reason, so it fails. */
  async sampler(call: TimedCall, end: End | null): Promise<Sampler> {
    const page = end === 'last' ? await this.#lastPageOf(call) : ''
    return async (round) => {
      const path = call.url(round) + page
      const startedAt = performance.now()
      const text = await this.#get(path, call)
      const ms = performance.now() - startedAt
      if (text.startsWith('{"data":[],"meta"')) throw new Error(`${path} found nothing.`)
      return ms
    }
  }

  close(): Promise<void> {
    return this.#client.close()
  }

  async #lastPageOf(call: TimedCall): Promise<string> {
    const path = call.url(0)
    const { meta } = JSON.parse(await this.#get(path, call)) as Page<unknown>
    return `${path.includes('?') ? '&' : '?'}page=${meta.pagination.total_pages}`
  }

  async #get(path: string, { as }: TimedCall): Promise<string> {
    const headers = this.#headers[as]
    const { statusCode, body } = await this.#client.request({ method: 'GET', path, headers })
    const text = await body.text()
    if (statusCode !== 200) throw new Error(`${path} gave ${statusCode}: ${text}`)
    return text
  }
}
