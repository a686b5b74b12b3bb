/** The manual's list of faults decides which tests there must be. */
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { bareClient } from '../../../simulator/testing/bare-client.ts'
import { proxmoxRig } from './rig.ts'

export const VM = '/nodes/simulated/qemu/100'

const MANUAL = new URL('../../../../../docs/simulator.md', import.meta.url)

type NodeOptions = NonNullable<Parameters<typeof proxmoxRig>[0]>
export type FaultRig = Awaited<ReturnType<typeof faultRig>>

/** The rows of each table under "Faults", by its heading. */
export function listedFaults() {
  const [, section = ''] = readFileSync(MANUAL, 'utf8').split(/^## Faults$(.*?)^##? /ms)
  const groups = section.split(/^### /m).slice(1)
  return new Map(
    groups.map((group) => {
      const rows = Array.from(group.matchAll(/^\| (.+?) +\| (.+?) +\|/gm)).slice(2)
      return [group.split('\n')[0], rows.map(([, name, cause]) => ({ name, cause }))]
    }),
  )
}

/** Gives the function that declares a fault's test, which then runs on both versions. */
export function faultsOf(group: string, usual: NodeOptions = {}) {
  const tested: string[] = []
  test(`every fault that docs/simulator.md lists under "${group}" has one test`, () => {
    const listed = listedFaults().get(group) ?? []
    expect(tested).toEqual(listed.map(({ name }) => name))
  })
  return (name: string, meet: (rig: FaultRig) => Promise<void>, options = usual) => {
    tested.push(name)
    for (const version of [8, 9] as const) {
      test(`${name}, on version ${version}`, async () => {
        expect.hasAssertions()
        await meet(await faultRig({ version, ...options }))
      })
    }
  }
}

/** Its tasks take no time unless `pace` is given, and its clock moves only when it is told to. */
async function faultRig(options: NodeOptions) {
  // On a round of the cluster's statistics.
  let now = Math.floor(Date.now() / 10_000) * 10_000
  const rig = await proxmoxRig({ pace: 0, now: () => now, ...options })
  return {
    ...rig,
    version: options.version,
    bare: bareClient(rig.node),
    now: () => now,
    pass: (milliseconds: number) => void (now += milliseconds),
    /** Acts once, when the driver has made its checks and its request is on the way. */
    justBefore(match: RegExp, act: () => void) {
      const stop = rig.node.onRequest(({ method, path }) => {
        if (!match.test(`${method} ${path}`)) return
        stop()
        act()
      })
    },
  }
}
