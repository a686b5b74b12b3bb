import * as v from 'valibot'
import { DriverError, hasFault } from '../../drivers/driver.ts'
import { type Job, StepFailure } from '../../jobs/job.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import { meterTraffic } from '../bandwidth/collect.ts'
import { nodeById, outageOf } from '../nodes/store.ts'
import { askedObstacles, prepareInquiry } from './asked.ts'
import { arrive, stay } from './endings.ts'

const input = v.object({ from: v.number(), to: v.number() })
type Move = v.InferOutput<typeof input>

const STAYS = 'The server could not be moved, and stays where it is.'

/**
 * It has no undo, and no step after the transfer, which an admin could cancel: the operation
 * succeeds exactly if the VM has arrived. The settings follow as a sync.
 */
export const migrateJob: Job<Move> = {
  kind: 'migrate',
  input,
  steps: [
    { name: 'check_move', label: 'Checking both nodes', run: check },
    {
      name: 'transfer',
      label: 'Moving the server',
      run: transfer,
      isUndecided: (server) => server.is_move_unsettled,
    },
  ],
  onSuccess: (db, server, { to }) => arrive(db, server, to),
  onFailure: (db, server, { to }) => stay(db, server, to),
}

/** Once more, now that no backup, snapshot or disc can be added. */
async function check(context: StepContext, { to }: Move): Promise<void> {
  const { services, server } = context
  await requireBothNodes(context, to)
  const target = await nodeById(services.db, to)
  const [obstacle] = await askedObstacles(await prepareInquiry(services, server, [target]), target)
  if (obstacle) throw new StepFailure(STAYS, obstacle)
}

async function transfer(context: StepContext, { to }: Move): Promise<void> {
  if (context.server.is_move_unsettled && (await hasArrived(context, to))) return
  if (!context.hasTried('migrate')) {
    await requireBothNodes(context, to)
    await meterTraffic(context)
  }

  let isSent = false
  try {
    await context.runTask('migrate', async (source) => {
      const target = await context.services.drivers.forNode(to)
      await context.save({ is_move_unsettled: true })
      isSent = true
      return source.migration.start(context.machine, target)
    })
  } catch (error) {
    // Even a refusal may have left something on the target, or be due to an earlier move that was late.
    const isRefused = isSent && error instanceof DriverError && error.fault !== 'outcome_unknown'
    if (isRefused && (await hasArrived(context, to))) return
    throw error
  }
  throw new StepFailure(STAYS, 'The task ended well, but the VM has not left its node.')
}

/** How the task ended proves nothing: a failed one may have moved the VM. Only the nodes can say. */
async function hasArrived(context: StepContext, to: number): Promise<boolean> {
  const target = await context.services.drivers.forNode(to)
  const source = await context.driver()
  await context.keepLease()
  try {
    if ((await source.migration.settle(context.machine, target)) === 'target') return true
  } catch (error) {
    // On neither node, which no amount of asking will change.
    if (hasFault(error, 'missing', 'wrong_machine'))
      await context.save({ is_move_unsettled: false })
    throw error
  }
  await context.save({ is_move_unsettled: false })
  return false
}

async function requireBothNodes(context: StepContext, to: number): Promise<void> {
  await context.driver()
  const outage = await outageOf(context.services.db, to)
  if (outage !== null) throw new DriverError('unreachable', outage)
}
