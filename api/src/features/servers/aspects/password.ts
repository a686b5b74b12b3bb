import { noteRestartRequired } from '../../../watcher/restarts.ts'
import { requireCloudInit } from '../../adoption/cloud-init.ts'
import type { Aspect } from './aspect.ts'

/** For edits alone: Berth keeps no password that it could apply again. */
export const passwordAspect: Aspect = {
  name: 'password',
  label: 'Setting the password',
  assertEditable: requireCloudInit,
  async apply(context, server): Promise<void> {
    const { secret, machine, services } = context
    if (secret === null) return
    await context.write(async (driver) => {
      const takesEffect = await driver.setPassword(machine, secret)
      if (takesEffect !== 'now') await noteRestartRequired(services.db, server.id)
    })
  },
}
