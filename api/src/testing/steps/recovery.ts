/** What an admin does about a failure. */

import { type Example, power } from './examples.ts'
import { differences, type Outcome } from './outcome.ts'
import type { Stage } from './stage.ts'

/** Gives what went wrong. It must take the server's own VM with it, and no other. */
export async function deleteServer({ admin, node, seeThrough }: Stage, { server }: Outcome) {
  const { uuid, vmid, machine } = server as { uuid: string; vmid: number; machine: string }
  const vmids = () => node.machines().map((vm) => vm.vmid)
  const others = vmids().filter((each) => each !== vmid || machine === 'none')
  const path = `/api/admin/servers/${uuid}`
  await seeThrough('DELETE', path)
  return [
    ...differences((await admin.send('GET', path)).status, 404, "The server's page"),
    ...differences(vmids(), others, 'The list of VMs'),
  ]
}

/** With the Retry button or, where that is not offered and work is left, by asking again. */
export async function retry(stage: Stage, example: Example, operationId: number, { isDone }) {
  async function ask(calls: Example['calls']) {
    for (const call of calls) await stage.seeThrough(...(await stage.requestFor(call)))
  }
  const path = `/api/admin/operations/${operationId}`
  if ((await stage.admin.get(path)).retry_obstacle !== null) return ask(isDone ? [] : example.calls)
  await stage.seeThrough('POST', `${path}/retry`).catch((error: Error) => {
    if (!error.message.includes('Shut it down first')) throw error
    return ask([power('kill'), ...example.calls])
  })
}
