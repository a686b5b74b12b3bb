import { afterAll, beforeAll } from 'vitest'
import { type Lab, type LabNode, type LabOptions, startLab } from '../../../lab/lab.ts'
import { labObstacle } from '../../../lab/requirements.ts'
import type { LibvirtConnection } from '../connection.ts'

export { SMALL_GUEST } from '../../../lab/images.ts'

/** For `describe.skipIf`. `npm test -- --require-programs` allows no such skip. */
export const lacksLab = labObstacle() !== null

/** One lab for the tests of the enclosing `describe`. The first lab ever builds the guest. */
export function useLab(options?: LabOptions): () => Lab {
  let lab: Lab
  beforeAll(async () => {
    lab = await startLab(options)
  }, 240_000)
  afterAll(() => lab?.stop())
  return () => lab
}

/** A local shell costs less than SSH, so that is the default. */
export function connectionTo(node: LabNode, via: 'local' | 'ssh' = 'local'): LibvirtConnection {
  return {
    access: via === 'ssh' ? { via, ...node.ssh } : { via, shell: node.shell },
    nodeName: node.name,
    vmStorage: node.vmStorage,
    backupStorage: node.backupStorages[0],
    isoStorage: node.isoStorage,
    bridge: node.bridge,
    deadlineMs: 60_000,
  }
}
