import type { TestNode } from '../../../simulator/testing/index.ts'
import { applied } from '../../../testing/index.ts'
import { test as base } from '../../moves/testing/index.ts'
import { nodeRow } from '../../nodes/store.ts'
import { reconcile } from '../reconcile.ts'
import { compareNode } from '../compare-node.ts'
import { Search } from '../search.ts'

export const DRIFT = '/api/admin/drift'

/** What would destroy a VM, a disk, a snapshot or an archive. A firewall's entries are none of them. */
export function deletionsAt({ requests }: TestNode) {
  return requests.filter(
    ({ method, path, parameters }) =>
      (method === 'DELETE' && !path.includes('/firewall/')) ||
      path.endsWith('/unlink') ||
      /(scsi|virtio|sata|unused)\d/.test(parameters.delete ?? ''),
  )
}

function reconcilerOf({ services }, admin) {
  const since = new Date().toISOString()
  return {
    /** One round, in which every VM is due. The test's panel has none of its own. */
    async round({ id }, { mayAct = async () => true, inspect = 0, reinspect = 0 } = {}) {
      const { outlines } = await (await services.drivers.forNode(id)).survey()
      const timing = { ...services.timing, inspect, reinspect }
      await reconcile({ ...services, timing }, await nodeRow(services.db, id), { outlines, mayAct })
    },
    findings: (query = 'filter[dismissed]=0') => admin.get(`${DRIFT}?${query}`),
    async kinds() {
      return (await this.findings()).map(({ kind, vmid }) => [kind, vmid])
    },
    /** The summaries of this test's entries, oldest first. */
    async log(event: string): Promise<string[]> {
      const filters = `filter[event]=drift.${event}&filter[since]=${since}`
      const entries = await admin.get(`/api/admin/activity?${filters}&sort=created_at`)
      return entries.map(({ summary }) => summary)
    },
    /** A round, and the sync that it asks for. */
    async mend(node, server) {
      await this.round(node)
      return applied(admin, server)
    },
  }
}

export const test = base.extend<{ reconciler: ReturnType<typeof reconcilerOf> }>({
  async reconciler({ panel, admin }, provide) {
    await provide(reconcilerOf(panel, admin))
  },
})

export async function differencesOn({ services }, node) {
  return (await compareNode(new Search(services), node)).flatMap(({ differences }) => differences)
}
