import { expect } from 'vitest'
import { HOUR } from '../../../durations.ts'
import { backedUp } from '../../testing/backups.ts'
import { cloned, expectFault, finish, refTo, running } from '../../testing/rig.ts'
import { type FaultRig, faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Figures and lists')

fault('Counters that start again', async (rig) => {
  const { driver, pass } = rig
  const machine = await running(rig)
  pass(HOUR)
  const first = await driver.statistics.counters(machine)
  expect(first.inbound).toBeGreaterThan(first.outbound)
  expect(first.uptimeSeconds).toBe(3600)

  await finish(driver, driver.power(machine, 'restart'))
  const second = await driver.statistics.counters(machine)
  expect(second.run).not.toBe(first.run)
  expect(second).toMatchObject({ inbound: 0, outbound: 0, uptimeSeconds: 0 })
})

fault('Gaps in a graph', async (rig) => {
  const { driver, pass, now, version } = rig
  const machine = await running(rig)
  pass(6 * HOUR)
  await finish(driver, driver.power(machine, 'kill'))
  pass(3 * HOUR)

  const { stepMs, points } = await driver.statistics.history(machine, 'day')
  expect(stepMs).toBe(version === 8 ? HOUR / 2 : 60_000)
  expect(points.at(-1).startsAt + stepMs).toBeLessThanOrEqual(now())
  expect(points.at(-1).startsAt - points[0].startsAt).toBe((points.length - 1) * stepMs)
  const known = points.filter(({ cpuUsed }) => cpuUsed !== null)
  expect(Math.round((known.length * stepMs) / HOUR)).toBe(6)
  expect(Object.values(known[0])).not.toContain(null)
  expect(points.at(-1)).toMatchObject({ cpuUsed: null, networkIn: null, diskWrite: null })
})

fault(
  'A new VM that is unknown',
  async (rig) => {
    await rig.driver.clone(9000, refTo(100), 'web-1')
    rig.pass(9999)
    expect(await surveyed(rig)).toEqual({ vmid: 100, reading: null })
    rig.pass(1)
    expect(await surveyed(rig)).toMatchObject({ reading: { power: 'stopped' } })
  },
  { pace: 1 },
)

fault(
  'A survey that is stale',
  async (rig) => {
    rig.node.addMachine(100)
    rig.pass(10_000)
    rig.node.editMachine(100, { status: 'running' })
    rig.pass(9999)
    expect(await surveyed(rig)).toMatchObject({ reading: { power: 'stopped' } })
    expect(await rig.driver.read(100)).toMatchObject({ power: 'running' })
    rig.pass(1)
    expect(await surveyed(rig)).toMatchObject({ reading: { power: 'running', uptimeSeconds: 10 } })
  },
  { pace: 1 },
)

fault('Numbers as text', async (rig) => {
  const readAll = await furnished(rig)
  const usual = await readAll()
  rig.faults.spellNumbersAsText()
  expect((await rig.bare.send('GET', `${VM}/status/current`)).body.data.uptime).toBe('3600')
  expect(await readAll()).toEqual(usual)
})

fault('Fields that are missing', async (rig) => {
  const { driver, faults } = rig
  const machine = await running(rig)
  rig.pass(HOUR)
  faults.omitFields('qmpstatus', 'ha', 'cpu', 'maxcpu', 'mem', 'maxmem', 'uptime', 'netin', 'pid')
  const blank = { power: 'running', cpuUsed: 0, memoryUsed: 0, memoryTotal: 0, uptimeSeconds: 0 }
  expect(await driver.read(100)).toEqual(blank)
  expect(await surveyed(rig)).toEqual({ vmid: 100, reading: blank })
  expect(await driver.report()).toMatchObject({ memoryBytes: null })
  const { points } = await driver.statistics.history(machine, 'hour')
  expect(points.at(-1)).toMatchObject({ networkIn: null, networkOut: expect.any(Number) })
  // Taken for zero, a counter would look like a restart, and be billed twice.
  await expectFault(driver.statistics.counters(machine), 'refused', 'no traffic counters')
  await finish(driver, driver.power(machine, 'kill'))
})

fault('Lists in any order', async (rig) => {
  const readAll = await furnished(rig)
  const rows = async () => (await rig.bare.send('GET', `${VM}/rrddata?timeframe=hour`)).body.data
  expect(await rows()).not.toEqual(await rows())
  const first = await readAll()
  for (let round = 0; round < 3; round++) expect(await readAll()).toEqual(first)
})

async function surveyed({ driver }: FaultRig) {
  return (await driver.survey()).machines.find(({ vmid }) => vmid === 100)
}

/** Gives a function that reads all that the driver can. Only lists without an order are sorted. */
async function furnished(rig: FaultRig) {
  const { driver, node } = rig
  const machine = await cloned(rig, 100, 9003)
  const archive = await backedUp(rig, machine)
  await backedUp(rig, machine)
  for (const action of ['start', 'restart', 'restart', 'restart'] as const) {
    await finish(driver, driver.power(machine, action))
  }
  rig.pass(HOUR)
  const sorted = (list: object[]) => list.map((item) => JSON.stringify(item)).sort()
  return () =>
    Promise.all([
      driver.report(),
      driver.survey().then(({ hosts, machines }) => sorted([...hosts, ...machines])),
      driver.inspect(100),
      driver.read(100),
      driver.hasPendingChanges(100),
      driver.findTask('restart', 100, new Date(0)),
      driver.adoption.describe(100),
      driver.backups.find(archive),
      driver.discovery.templates(),
      driver.firewall.isEnforced(),
      driver.media.devices(machine),
      driver.media.listDiscs(node.isoStorage).then(sorted),
      driver.statistics.counters(machine),
      driver.statistics.history(machine, 'hour'),
    ])
}
