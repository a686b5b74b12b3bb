import assert from 'node:assert/strict'
import { type MachineRef, noneIfElsewhere, type Power, type TaskId } from '../../driver.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench, Site } from '../bench.ts'
import type { Area } from '../check.ts'
import { finishFound } from '../finding.ts'
import { refTo } from '../machines.ts'
import type { Hold } from '../rig.ts'

/** Long enough that a VM which began anew would show less. */
const TELLING_UPTIME_SECONDS = 3

export const moves: Area = {
  name: 'moves',
  checks: {
    async 'what stands in the way of a move is named beforehand'(bench) {
      const { migration } = bench.driver
      const target = bench.secondNode().driver
      const machine = await bench.scratch.existing()
      const lacks = { no_bridge: { bridge: 'absent0' }, no_storage: { vmStorage: 'absent' } }
      await bench.assertUntouched(machine.vmid, async () => {
        await assertUnhindered(bench, machine, bench.secondNode())
        const toItself = await migration.obstacles(machine, bench.driver)
        assert.ok(toItself.length > 0, 'Nothing keeps it from moving to its own node.')
        for (const [code, lack] of Object.entries(lacks)) {
          const unfit = bench.need('secondNode').connect(lack)
          const found = await migration.obstacles(machine, unfit).finally(() => unfit.close())
          assertLike('The obstacles', found, [{ code: code as keyof typeof lacks }])
        }
        const impostor = migration.start(refTo(machine.vmid), target)
        await assertFault("Moving another's VM", impostor, 'wrong_machine')
        assertSame('Where an unmoved VM is', await migration.settle(machine, target), 'source')
      })
    },

    async 'a cancelled move leaves the VM running on its node alone'(bench) {
      const { driver } = bench
      const target = bench.secondNode().driver
      const { machine, task } = await heldMove(bench, (vmid) =>
        bench.need('tasks').holdNextMove(vmid),
      )
      await assertFault('Settling too soon', driver.migration.settle(machine, target), 'busy')
      await driver.cancelTask(task)
      await assertStays(bench, machine, task)
    },

    async 'a move that breaks midway leaves the VM running on its node alone'(bench) {
      const { machine, task, hold } = await heldMove(bench, (vmid) =>
        bench.need('tasks').breakNextMove(vmid),
      )
      await hold.release()
      await assertStays(bench, machine, task)
    },

    async 'a running VM moves there and back, and keeps its uptime'(bench) {
      const other = bench.secondNode()
      const machine = await bench.guest.running()
      const uptimeOn = async ({ driver }: Site): Promise<number> =>
        (await driver.read(machine.vmid)).uptimeSeconds
      await bench.until(
        'some uptime',
        async () => (await uptimeOn(bench)) >= TELLING_UPTIME_SECONDS,
      )
      for (const [from, to] of [
        [bench, other],
        [other, bench],
      ] as const) {
        const before = await uptimeOn(from)
        await move(bench, machine, from, to, 'running')
        const after = await uptimeOn(to)
        assert.ok(after >= before, `Its uptime fell from ${before} s to ${after} s.`)
      }
    },

    async 'a stopped VM moves there and back, and stays stopped'(bench) {
      const other = bench.secondNode()
      const machine = await bench.scratch.stopped()
      await move(bench, machine, bench, other, 'stopped')
      await move(bench, machine, other, bench, 'stopped')
    },
  },
}

async function move(
  bench: Bench,
  machine: MachineRef,
  from: Site,
  to: Site,
  power: Power,
): Promise<void> {
  const { migration } = from.driver
  const { macAddress, diskBytes } = (await from.driver.inspect(machine.vmid)) ?? {}
  await assertUnhindered(from, machine, to)
  const settled = bench.leftovers.add(`what a move left of VM ${machine.vmid}`, async () => {
    await migration.settle(machine, to.driver)
  })
  await finishFound(from, 'migrate', machine.vmid, () => migration.start(machine, to.driver))
  await assertSettles(machine, from, to, 'target', power)
  settled()
  assertLike('The VM', await to.driver.inspect(machine.vmid), { macAddress, diskBytes })
}

async function heldMove(
  bench: Bench,
  holdFor: (vmid: number) => Promise<Hold>,
): Promise<{ machine: MachineRef; task: TaskId; hold: Hold }> {
  const { migration } = bench.driver
  bench.need('tasks')
  const target = bench.secondNode().driver
  const machine = await bench.guest.running()
  const hold = await holdFor(machine.vmid)
  bench.leftovers.add(`what a move left of VM ${machine.vmid}`, async () => {
    await hold.release()
    await migration.settle(machine, target)
  })
  const task = await bench.tasks.begin('migrate', migration.start(machine, target))
  await bench.untilHeld(hold, task)
  return { machine, task, hold }
}

async function assertUnhindered({ driver }: Site, machine: MachineRef, to: Site): Promise<void> {
  const obstacles = await driver.migration.obstacles(machine, to.driver)
  assert.ok(obstacles.length === 0, obstacles.map(({ message }) => message).join(' '))
}

async function assertStays(bench: Bench, machine: MachineRef, task: TaskId): Promise<void> {
  assertLike('The move', await bench.tasks.outcomeOf(task), { state: 'failed' })
  await assertSettles(machine, bench, bench.secondNode(), 'source', 'running')
}

async function assertSettles(
  machine: MachineRef,
  { driver: source }: Site,
  { driver: target }: Site,
  place: 'source' | 'target',
  power: Power,
): Promise<void> {
  for (const when of ['at first', 'when asked again']) {
    assertSame(`Where the VM is, ${when}`, await source.migration.settle(machine, target), place)
  }
  const [keeper, other] = place === 'source' ? [source, target] : [target, source]
  assertLike('The VM', await keeper.inspect(machine.vmid), { ...machine, lock: null })
  assertLike('The VM', await keeper.read(machine.vmid), { power })
  assertSame(
    'The VM on the other node',
    await other.inspect(machine.vmid).catch(noneIfElsewhere),
    null,
  )
}
