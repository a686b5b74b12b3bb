import { expect, test } from 'vitest'
import { finish, refTo } from '../testing/rig.ts'
import { proxmoxRig } from './testing/rig.ts'

test("a task's log hides the token's secret", async () => {
  const { driver, node, faults, templates } = await proxmoxRig({ pace: 0 })
  const task = await driver.clone(templates[0].vmid, refTo(100), 'web-1')
  faults.printInTask([`hook: ${node.secret}`])
  await finish(driver, task)
  expect((await driver.taskLog(task)).lines).toContain('hook: [hidden]')
})
