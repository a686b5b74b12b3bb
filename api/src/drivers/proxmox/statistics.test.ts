import { describe, expect, test } from 'vitest'
import { finish, running } from '../testing/rig.ts'
import { proxmoxRig } from './testing/rig.ts'

const HOUR = 3_600_000

describe.each([8, 9] as const)('Proxmox VE %i, simulated', (version) => {
  async function start() {
    let skipped = 0
    const now = () => Date.now() + skipped
    const rig = await proxmoxRig({ version, now })
    return { ...rig, machine: await running(rig), now, skip: (ms: number) => (skipped += ms) }
  }

  test('counters grow within a run, and begin again with the next', async () => {
    const { driver, machine, skip } = await start()
    skip(HOUR)
    const first = await driver.statistics.counters(machine)
    expect(first.inbound).toBeGreaterThan(first.outbound)
    expect(first.uptimeSeconds).toBeGreaterThanOrEqual(3600)

    await finish(driver, driver.power(machine, 'restart'))
    const second = await driver.statistics.counters(machine)
    expect(second.run).not.toBe(first.run)
    expect(second.inbound).toBeLessThan(first.inbound)
  })

  test('history has even steps, and gaps where the VM did not run', async () => {
    const { driver, machine, skip, now } = await start()
    skip(6 * HOUR)
    await finish(driver, driver.power(machine, 'kill'))
    skip(3 * HOUR)

    const { stepMs, points } = await driver.statistics.history(machine, 'day')
    expect(stepMs).toBe(version === 8 ? HOUR / 2 : 60_000)
    expect(points.at(-1).startsAt + stepMs).toBeLessThanOrEqual(now())
    expect(points.at(-1).startsAt - points[0].startsAt).toBe((points.length - 1) * stepMs)
    const known = points.filter(({ cpuUsed }) => cpuUsed !== null)
    expect(Math.round((known.length * stepMs) / HOUR)).toBe(6)
    expect(Object.values(known[0])).not.toContain(null)
    expect(points.at(-1)).toMatchObject({ cpuUsed: null, networkIn: null, diskWrite: null })
  })
})
