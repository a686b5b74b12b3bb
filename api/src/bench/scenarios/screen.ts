/** Customers watch their servers being reinstalled, in Chromium. */

import { reinstallServer } from '@berth/contracts'
import { type Browser, chromium } from '@playwright/test'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { Dice } from '../../harness/dice.ts'
import type { Installation } from '../installation.ts'
import { openPage, type Paint, paintsOf } from '../live/progress-page.ts'
import { firstTemplates, nodeAt, SERVER_PASSWORD, withWorker } from '../live/work.ts'
import { percentile, type Result, type Scenario } from '../scenario.ts'
import { type SeededServer, serverAt } from '../seed/population.ts'

const SERVERS = [9098, 9198, 9298, 9398].map(serverAt)
/** A long task too, since a wait that backs off would show only there. */
const CLONE_SECONDS = [3, 30, 3]
const SHORT_TASKS = ['qmstop', 'qmdestroy', 'resize', 'qmstart'] as const
const LIMIT_MS = 1000

/** In milliseconds. A step that sent no task has only the first. */
interface Delay {
  sinceStep: number
  sinceTask?: number
}

export const screen: Scenario = {
  name: 'screen',
  title: 'From a finished step to the screen, at the larger size: median, highest and p95',
  async run(bench) {
    const large = await bench.installation('large')
    await NOTE_STEPS.execute(large.db.query)
    const browser = await chromium.launch({ executablePath: bench.chromium })
    const watchAll = (): Promise<Delay[][]> =>
      Promise.all(SERVERS.map((server) => watch(large, browser, server)))
    const delays = (await withWorker(large, watchAll).finally(() => browser.close())).flat()
    await FORGET_STEPS.execute(large.db.query)
    return [
      judged(
        "the step's end in the database",
        delays.map(({ sinceStep }) => sinceStep),
      ),
      judged(
        "the task's end on the node",
        delays.flatMap(({ sinceTask }) => sinceTask ?? []),
      ),
    ]
  },
}

const FORGET_STEPS = sql`drop schema if exists bench cascade`
/** Berth keeps no time for a step, so a trigger does. It is from before the commit. */
const NOTE_STEPS = sql`
  ${FORGET_STEPS};
  create schema bench;
  create table bench.steps (operation_id bigint, done int, at timestamptz default clock_timestamp());
  create function bench.note() returns trigger language plpgsql as
    'begin insert into bench.steps values (new.id, new.position); return null; end';
  create trigger bench after update on operations for each row
    when (new.position > old.position) execute function bench.note()`

async function watch(site: Installation, browser: Browser, server: SeededServer): Promise<Delay[]> {
  const { faults } = nodeAt(site, server.node)
  const dice = new Dice(server.id, 'tasks')
  const owner = await site.signIn(server.owner)
  const page = await openPage(browser, owner, `${site.url}/servers/${server.uuid.slice(0, 8)}`)
  const template_uuid = (await firstTemplates(site.db))[server.node] ?? ''
  const delays = []
  for (const seconds of CLONE_SECONDS) {
    // By chance, so that no task ends in step with a timer of Berth's.
    faults.slowNextTask('qmclone', seconds * 1000 + dice.below(2000))
    for (const type of SHORT_TASKS) faults.slowNextTask(type, 500 + dice.below(2000))
    const body = { template_uuid, account_password: SERVER_PASSWORD }
    const [paints] = await Promise.all([
      paintsOf(page),
      owner.call(reinstallServer, { params: { server: server.uuid }, body }),
    ])
    delays.push(...(await delaysOf(site, server, paints)))
  }
  return delays
}

async function delaysOf(
  site: Installation,
  server: SeededServer,
  paints: Paint[],
): Promise<Delay[]> {
  const tasks = nodeAt(site, server.node).tasks()
  return (await latestSteps(site.db, server)).map(({ done, at, task_id }) => {
    const shownAt = paints.find((paint) => (paint.done ?? Infinity) >= done)?.at ?? Infinity
    const task = tasks.find(({ upid }) => upid === task_id)
    return { sinceStep: shownAt - at.getTime(), sinceTask: task && shownAt - task.endsAt }
  })
}

type EndedStep = { done: number; at: Date; task_id: string | null }

async function latestSteps(db: Database, server: SeededServer): Promise<EndedStep[]> {
  const { rows } = await sql<EndedStep>`
    select done, at, task_id from bench.steps
    join operations on operations.id = steps.operation_id
    left join operation_tasks as task on task.operation_id = operations.id and step = operations.steps[done]
    where operations.id = (select max(id) from operations where server_id = ${server.id} and kind = 'reinstall')
  `.execute(db.query)
  return rows
}

function judged(what: string, delays: number[]): Result {
  const p95 = percentile(0.95, delays)
  return {
    what: `from ${what}, ${delays.length} times`,
    figures: [0.5, 1].map((share) => `${percentile(share, delays).toFixed(0)} ms`).join(', '),
    outcome: `${p95.toFixed(0)} ms`,
    target: { text: `under ${LIMIT_MS} ms`, isMet: p95 < LIMIT_MS },
  }
}
