import { afterAll, beforeAll, describe } from 'vitest'
import { startTestNode, type TestNode } from '../../simulator/testing/index.ts'
import { testConformance } from '../testing/conformance.ts'
import { guestsBehind, rigOn } from './testing/conformance-rig.ts'

const tenFrom = (first: number) => Array.from({ length: 10 }, (_, index) => first + index)

describe.each([8, 9] as const)('Proxmox VE %i, simulated', (version) => {
  let node: TestNode
  beforeAll(async () => {
    node = await startTestNode({ version, pace: 0, peers: ['second'], peerStorage: 'lvmthin' })
  })
  afterAll(() => node.close())

  if (version === 9) testConformance(() => rigOn(node, tenFrom(0)))
  else {
    const rig = () => ({ ...rigOn(node, tenFrom(10)), guestAccess: guestsBehind(node) })
    testConformance(rig, { mayLack: ['serial_console'] })
  }
})
