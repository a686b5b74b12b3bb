import { beforeAll, describe } from 'vitest'
import { testConformance } from '../testing/conformance.ts'
import { addIsos, rigOn, useMirror } from './testing/conformance-rig.ts'
import { lacksLab, useLab } from './testing/lab.ts'

describe.skipIf(lacksLab)('libvirt', () => {
  const lab = useLab({ nodes: 2 })
  const link = useMirror(lab)
  beforeAll(() => addIsos(lab().nodes[0]))

  describe('over SSH', () => {
    testConformance(() => rigOn(lab(), 'ssh', link()), {
      mayLack: ['backup_compression.lzo', 'coterm', 'speed_limit', 'vlan'],
    })
  })

  // Only the shell differs: a read, a task that outlives its request, and a stream.
  describe('locally', () => {
    testConformance(() => rigOn(lab(), 'local', link()), {
      only: /reports its version|closed driver|cancelled clone|graphical console|ends its consoles/,
    })
  })
})
