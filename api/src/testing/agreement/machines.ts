import type { SimulatedMachine } from '../../simulator/operator.ts'
import type { NodeView, Records, ServerRecord } from './records.ts'
import { aboutSettings } from './settings.ts'

export function aboutMachine(records: Records, server: ServerRecord, node: NodeView): string[] {
  const vm = node
    .machines()
    .find((each) => each.vmid === server.vmid && ownerOf(records, each) === server.uuid)
  // A deletion that failed may have got that far.
  const mustExist = server.machine === 'made' && server.operation_status !== 'deletion_failed'
  if (!vm) return mustExist ? ['has no VM with its marker'] : []
  if (vm.node !== node.nodeName) return [`is recorded on ${node.nodeName}, but is on ${vm.node}`]
  if (server.machine === 'none' || server.operation_status === 'install_failed') {
    return server.admitsLeftovers ? [] : ['has left a VM behind']
  }
  return [
    vm.lock !== null && `is locked (${vm.lock})`,
    server.suspended_at !== null && vm.status !== 'stopped' && `is suspended, but ${vm.status}`,
    ...aboutSnapshots(server, vm),
    ...(server.awaits_acceptance ? [] : aboutSettings(server, vm, node.firewallOf(vm.vmid))),
  ].filter((problem) => problem !== false)
}

export function strayMachines(records: Records, node: NodeView): string[] {
  return node.machines().flatMap((vm) => {
    const owner = ownerOf(records, vm)
    if (owner === null) return vm.lock === 'clone' ? `VM ${vm.vmid} is half made.` : []
    if (records.handedBack.includes(vm.vmid)) return []
    const server = records.servers.find(({ uuid }) => uuid === owner)
    if (!server) return `VM ${vm.vmid} is leaked: its server does not exist.`
    if (server.vmid === vm.vmid || server.admitsLeftovers) return []
    return `VM ${vm.vmid} is leaked: its server has VM ${server.vmid}.`
  })
}

function aboutSnapshots(server: ServerRecord, vm: SimulatedMachine): string[] {
  const rows = server.snapshots.map(({ uuid, ...row }) => ({
    ...row,
    name: `berth-${uuid.replaceAll('-', '')}`,
  }))
  const ofRows = rows.flatMap(({ name, state, failure }) => {
    const isThere = vm.snapshots.includes(name)
    if (failure !== null && server.admitsLeftovers) return []
    if (state === 'ready') return isThere ? [] : `offers the snapshot ${name}, which its VM lacks`
    if (state !== 'failed') return `has a snapshot that is still ${state}`
    return isThere ? `has left the failed snapshot ${name} behind` : []
  })
  const unknown = vm.snapshots
    .filter((name) => name.startsWith('berth-') && !rows.some((row) => row.name === name))
    .map((name) => `has leaked the snapshot ${name}`)
  return [...ofRows, ...unknown]
}

/** The UUID of the server that this installation has marked the VM for. */
function ownerOf({ installation }: Records, { config }: SimulatedMachine): string | null {
  const [, whose, server] =
    /\[berth installation=(\S+) server=(\S+)/.exec(config.description ?? '') ?? []
  return whose === installation ? (server ?? null) : null
}
