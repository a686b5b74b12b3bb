/** What every driver's task logs must do. */
import { describe, expect, test } from 'vitest'
import { proxmoxRig } from './proxmox/testing/rig.ts'
import { MOST_LOG_LINES } from './task-log.ts'
import { finish, type Rig, refTo } from './testing/rig.ts'

interface LogRig extends Rig {
  secret: string
  print(lines: string[]): void
  forgetTasks(): void
}

const RIGS: [string, () => Promise<LogRig>][] = [
  [
    'Proxmox VE, simulated',
    async () => {
      const rig = await proxmoxRig({ pace: 0, version: 9 })
      const { faults, secret } = rig.node
      return {
        ...rig,
        secret,
        print: (lines) => faults.printInTask(lines),
        forgetTasks: () => faults.forgetTasks(),
      }
    },
  ],
]

describe.each(RIGS)('%s', (_, startRig) => {
  test('a long log gives its end, in short lines of text without secrets', async () => {
    const rig = await startRig()
    const { driver } = rig
    const task = await driver.clone(rig.templates[0].vmid, refTo(100), 'web-1')
    rig.print(Array.from({ length: 6000 }, (_, index) => `progress ${index}`))
    rig.print([
      `hook: ${rig.secret} PBS_PASSWORD=hunter2 https://user:hunter2@example.com/x`,
      'curl -H Authorization: Bearer hunter2 --password hunter2 https://example.com/x?sig=hunter2',
      `<b>bold</b>\u0007${'x'.repeat(10_000)}`,
    ])
    await finish(driver, task)

    const { lines, omitted } = await driver.taskLog(task)
    expect(lines).toHaveLength(MOST_LOG_LINES)
    expect(omitted).toBeGreaterThan(6000 - MOST_LOG_LINES)
    expect(lines).toContain('progress 5999')
    expect(lines).toContain(
      'hook: [hidden] PBS_PASSWORD=[hidden] https://user:[hidden]@example.com/x',
    )
    expect(lines.join()).not.toContain('hunter2')
    expect(lines).toContainEqual(expect.stringMatching(/^<b>bold<\/b> x{1,500}$/))

    rig.forgetTasks()
    expect(await driver.taskLog(task)).toBeNull()
  })
})
