import assert from 'node:assert/strict'
import type { MachineRef } from '../../driver.ts'
import type { Counters } from '../../statistics.ts'
import { assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { refTo } from '../machines.ts'

export const statistics: Area = {
  name: 'statistics',
  checks: {
    async 'the survey shows the node and a running VM'(bench) {
      const { vmid } = await bench.scratch.running()
      const { hosts, outlines, reading } = await bench.until(
        'the survey to show the VM',
        async () => {
          const survey = await bench.driver.survey()
          const found = survey.machines.find((machine) => machine.vmid === vmid)?.reading
          return found?.power === 'running' && found.memoryUsed > 0 && { ...survey, reading: found }
        },
      )
      const { cpuUsed, memoryUsed, memoryTotal } = reading
      assert.ok(outlines.has(vmid), 'The VM is not listed on its own node.')
      assert.ok(cpuUsed >= 0 && cpuUsed <= 1, `The VM is said to use ${cpuUsed} of its cores.`)
      assert.ok(
        memoryUsed <= memoryTotal,
        `It is said to use ${memoryUsed} of ${memoryTotal} bytes.`,
      )
      assertLike(
        'The node',
        hosts.find(({ name }) => name === bench.rig.hostName),
        { online: true },
      )
    },

    async 'there are figures for graphs'(bench) {
      const machine = await bench.scratch.running()
      const { statistics: figures } = bench.driver
      if (figures.keepsHistory) {
        const { stepMs, points } = await figures.history(machine, 'day')
        const starts = points.map(({ startsAt }) => startsAt)
        assert.ok(starts.length > 0, 'The history is empty.')
        const even = starts.map((_, index) => (starts[0] ?? 0) + index * stepMs)
        assertSame("The history's times", starts, even)
      } else {
        const totals = (await figures.totals([machine])).get(machine.vmid)
        assertLike('The totals', totals, { cores: 1 })
        assert.ok(totals?.cpuSeconds && totals.memoryUsed, 'The VM is said to use nothing.')
        const [...others] = await figures.totals([refTo(machine.vmid)])
        assertSame("The totals of another's VM", others, [])
      }
    },

    async 'traffic counters grow within a run, end with it, and tell the next apart'(bench) {
      const { scratch } = bench
      const machine = await scratch.running()
      const first = await countersOf(bench, machine)
      const later = await bench.until('the uptime to grow', async () => {
        const now = await countersOf(bench, machine)
        return now.uptimeSeconds > first.uptimeSeconds && now
      })
      assertSame('The run', later.run, first.run)
      assert.ok(later.inbound >= first.inbound && later.outbound >= first.outbound, 'They fell.')

      await scratch.stopped()
      assertSame("A stopped VM's counters", await bench.driver.statistics.counters(machine), null)
      const next = await countersOf(bench, await scratch.running())
      assert.ok(next.run !== first.run, 'The next run passes for the same.')
    },
  },
}

async function countersOf({ driver }: Bench, machine: MachineRef): Promise<Counters> {
  return (await driver.statistics.counters(machine)) ?? assert.fail('A running VM has no counters.')
}
