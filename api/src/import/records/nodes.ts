import { CAPACITIES, spare } from '../../features/nodes/capacity.ts'
import { placeInCluster } from '../../features/nodes/clusters.ts'
import { nodeById, nodeRow } from '../../features/nodes/store.ts'
import { inBinaryUnits } from '../../http/wording.ts'
import { subjectOf } from '../kinds.ts'
import { merge, type Wanted } from '../merge.ts'
import type { Run } from '../run.ts'
import type { Site } from '../sites.ts'
import { fitName, LONGEST_TEXT } from './names.ts'

export async function importNodes(run: Run, sites: Site[]): Promise<void> {
  const { db, ledger } = run
  const arriving = sites.filter(({ node }) => !ledger.recall('nodes', node.id))
  const wanted: Wanted<'nodes'>[] = []
  for (const site of sites) {
    const initial = arriving.includes(site) ? await connectionOf(run, site) : {}
    wanted.push({ ...settingsOf(run, site), initial })
  }
  await merge(run, 'nodes', wanted)
  for (const { node, identity, members } of arriving) {
    await placeInCluster(db, await nodeRow(db, node.id), identity, members)
  }
}

function settingsOf({ ledger }: Run, { node, host }: Site): Wanted<'nodes'> {
  const { id, vm_storage, backup_storage, iso_storage, network } = node
  const { name, notes } = fitName(node.name, LONGEST_TEXT)
  if (node.memory <= 0 || node.disk <= 0) notes.push("A capacity of 0 is now the host's own size.")
  if (node.memory_overallocate < 0 || node.disk_overallocate < 0) {
    notes.push('A negative overallocation is now 0.')
  }
  const values = {
    name,
    location_id: ledger.wasDeletedInBerth('locations', node.location_id)
      ? Number(ledger.recall('nodes', id)?.location_id)
      : node.location_id,
    memory: node.memory > 0 ? node.memory : (host.memoryBytes ?? 1),
    memory_overallocate: Math.max(0, node.memory_overallocate),
    disk: node.disk > 0 ? node.disk : (host.diskBytes ?? 1),
    disk_overallocate: Math.max(0, node.disk_overallocate),
    vm_storage,
    backup_storage,
    iso_storage,
    network,
  }
  return { key: id, values, notes }
}

/** In a cluster of its own, until it is placed. */
async function connectionOf(
  { db, installation }: Run,
  { settings, host, vmids }: Site,
): Promise<Wanted<'nodes'>['values']> {
  const cluster = await db.query
    .insertInto('clusters')
    .values({ seen_vmids: vmids })
    .returning('id')
    .executeTakeFirstOrThrow()
  const { fqdn, port, verify_tls, tls_fingerprint, token_id } = settings
  return {
    cluster_id: cluster.id,
    name_in_cluster: settings.cluster,
    fqdn,
    port,
    verify_tls,
    tls_fingerprint,
    token_id,
    sealed_secret: installation.vault.seal(settings.secret),
    simulated: host.simulated,
  }
}

export async function noteOverfullNodes({ db, report }: Run, sites: Site[]): Promise<void> {
  for (const site of sites) {
    const node = await nodeById(db, site.node.id)
    for (const capacity of CAPACITIES.filter((each) => spare(node, each) < 0)) {
      const excess = inBinaryUnits(-spare(node, capacity), 'ceil')
      report.note(
        subjectOf('nodes', node.id, node.name),
        `Its servers have ${excess} more ${capacity} than it offers. Until you raise that, it takes no order and no upgrade of ${capacity}.`,
      )
    }
  }
}
