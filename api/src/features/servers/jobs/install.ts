import * as v from 'valibot'
import { noneIfElsewhere } from '../../../drivers/driver.ts'
import { inBinaryUnits } from '../../../http/wording.ts'
import { type Job, NotYet, StepFailure } from '../../../jobs/job.ts'
import { latestOperation } from '../../../jobs/operations.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import { record } from '../../activity/store.ts'
import { mailInstallFailure, mailInstallSuccess } from '../../mail/install-notices.ts'
import { emitServerEvent } from '../../webhooks/events.ts'
import { saveServer } from '../store.ts'
import { claimVmid } from '../vmids.ts'
import { FINISHING_STEPS } from './finishing.ts'
import { occupant, removeOwnMachine, takeReading } from './machine.ts'
import { disksOf } from './managed-disks.ts'

export const installInput = v.object({
  template: v.object({ uuid: v.string(), vmid: v.number() }),
  start: v.boolean(),
})
type Install = v.InferOutput<typeof installInput>

/** From a free VMID to a finished VM. */
export const BUILD_STEPS: Job<Install>['steps'] = [
  { name: 'clone', label: 'Copying the template', run: clone, undo: removeOwnMachine },
  ...FINISHING_STEPS,
]

export const installJob: Job<Install> = {
  kind: 'install',
  input: installInput,
  steps: [{ name: 'prepare', label: 'Checking the template', run: prepare }, ...BUILD_STEPS],

  async onSuccess(db, server, install): Promise<void> {
    await saveServer(db, server.id, { operation_status: null })
    await record(db, null, { event: 'server.install', summary: 'Installed the server', server })
    await mailInstallSuccess(db, server, { started: install.start })
    const isReinstall = (await latestOperation(db, server.id))?.kind === 'reinstall'
    const operation = isReinstall ? 'reinstall' : 'install'
    await emitServerEvent(db, 'server.installed', server, { operation })
  },

  async onFailure(db, server): Promise<void> {
    await saveServer(db, server.id, { operation_status: 'install_failed' })
    const summary = 'Could not install the server'
    await record(db, null, { event: 'server.install', summary, server, failed: true })
    await mailInstallFailure(db, server)
  },
}

async function prepare(context: StepContext, install: Install): Promise<void> {
  await checkTemplate(context, install)
  // An earlier attempt may have been unable to clean up after itself.
  await removeOwnMachine(context)
}

export async function checkTemplate(context: StepContext, { template }: Install): Promise<void> {
  const image = await (await context.driver()).inspect(template.vmid).catch(noneIfElsewhere)
  if (!image?.isTemplate || !image.hasCloudInit || image.diskBytes === null) {
    throw new StepFailure(
      'The template is no longer available. Choose another.',
      `VM ${template.vmid} on this node is not a template with a boot disk and a cloud-init drive.`,
    )
  }
  if (image.diskBytes > context.server.disk) {
    const needed = inBinaryUnits(image.diskBytes, 'ceil')
    throw new StepFailure(`The template needs a disk of ${needed}. Choose another.`)
  }
}

async function clone(context: StepContext, { template }: Install): Promise<void> {
  const { server, machine } = context
  const holder = context.hasDone('clone') ? 'ours' : await occupant(context)
  if (holder === 'another') return moveToFreeVmid(context)
  if (holder === 'nobody') {
    // The new VM has its template's devices, and must not boot from an installer.
    await context.save({ machine: 'requested', boot_order: null, iso_ids: [] })
    await context.runTask(
      'clone',
      (driver) => driver.clone(template.vmid, machine, server.hostname),
      template.vmid,
    )
  }
  await context.save({
    machine: 'made',
    machine_made_at: new Date(),
    disks: await disksOf(context),
  })
  await takeReading(context)
}

async function moveToFreeVmid(context: StepContext): Promise<never> {
  const { server, services } = context
  const taken = `VMID ${server.vmid} is taken by a VM that is not this server's.`
  if (!server.vmid_is_automatic) {
    throw new StepFailure(
      "The server's place on its node is taken. Please contact your provider.",
      taken,
    )
  }
  await context.save(async () => ({
    vmid: await claimVmid(services.db, server.cluster_id, null),
    machine: 'none' as const,
    node_task: null,
  }))
  throw new NotYet(taken)
}
