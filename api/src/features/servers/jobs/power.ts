import { POWER_ACTIONS, type PowerAction } from '@berth/contracts'
import * as v from 'valibot'
import { type Job, StepFailure } from '../../../jobs/job.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import { record } from '../../activity/store.ts'
import { CUT_SHORT_BY_A_STOP, switchPower, takeReading } from './machine.ts'
import { applyStaleSettings } from './stale-settings.ts'

export const POWER_WORDS: Record<PowerAction, string> = {
  start: 'start',
  restart: 'restart',
  shutdown: 'shut down',
  kill: 'force stop',
  reset: 'reset',
  suspend: 'pause',
  resume: 'resume',
}

export const powerJob: Job<{ action: PowerAction }> = {
  kind: 'power',
  input: v.object({ action: v.picklist(POWER_ACTIONS) }),
  steps: [{ name: 'power', label: 'Changing the power state', run: applyPower }],
  interrupts: ({ action }) => (action === 'kill' ? CUT_SHORT_BY_A_STOP : []),
  givesWay: true,

  async onFailure(db, server, { action }): Promise<void> {
    const summary = `Could not ${POWER_WORDS[action]} the server`
    await record(db, null, { event: 'server.power', summary, server, failed: true })
  },
}

async function applyPower(
  context: StepContext,
  { action }: { action: PowerAction },
): Promise<void> {
  const stops = action === 'kill' || action === 'shutdown'
  if (context.server.suspended_at !== null && !stops)
    throw new StepFailure('This server is suspended.')
  if (!(await context.driver()).capabilities.powerActions.includes(action)) {
    throw new StepFailure(`This server's node cannot ${POWER_WORDS[action]} it.`)
  }
  const boots = action === 'start' || action === 'restart'
  if (boots && !context.hasTried(action)) await applyStaleSettings(context, context.server)
  await switchPower(context, action)
  await takeReading(context)
}
