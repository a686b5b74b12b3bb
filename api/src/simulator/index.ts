import { randomUUID } from 'node:crypto'
import { type AccessOperator, accessOperatorOf } from './access-operator.ts'
import { preparedAccess } from './access-state.ts'
import { routes, workers } from './areas/index.ts'
import { fingerprintOf, makeCertificate } from './certificate.ts'
import type { ConsoleWatch } from './consoles/consoles.ts'
import { Faults } from './faults.ts'
import { type FirewallOperator, firewallOperatorOf } from './firewall-operator.ts'
import { type History, historyOf } from './history.ts'
import * as inventory from './inventory.ts'
import { shippedIsos } from './iso-files.ts'
import { type Member, memberAt, type PeerStorage, templatesOn } from './members.ts'
import { type Operator, operatorOf } from './operator.ts'
import type { ApiRequest } from './router.ts'
import { ApiServer } from './server.ts'
import { Simulation } from './simulation.ts'
import { type Guest, loadState, type State, saveState } from './state.ts'

export interface SimulatedNodeOptions {
  /** Where the node keeps its certificate, token, VMs and tasks. With null, they end with it. */
  directory: string | null
  /** Any free one unless given. */
  port?: number
  version?: 8 | 9
  /** The names of further members, which make it a cluster. They listen on 127.0.0.2 and up. */
  peers?: readonly string[]
  /** Theirs for VM disks. VMs move to and from the first member only with `lvmthin`, like its own. */
  peerStorage?: PeerStorage
  /** What a new node holds, besides its templates. */
  guests?: readonly Guest[]
  /** Spares each write its flush to disk, and forgets the run's changes in a crash. */
  savesOnlyAtClose?: boolean
  /** Multiplies every duration and lag. At 1, a clone takes 4 s and a start 1.5 s. */
  pace?: number
  /** The node's clock, in milliseconds. Moving it on ends the tasks that fall due. */
  now?: () => number
}

export interface SimulatedNode extends Operator, FirewallOperator, AccessOperator, History {
  readonly host: string
  readonly port: number
  readonly nodeName: string
  readonly tokenId: string
  readonly secret: string
  readonly fingerprint: string
  readonly vmStorage: string
  readonly backupStorage: string
  readonly isoStorage: string
  readonly bridge: string
  readonly memoryBytes: number
  readonly diskBytes: number
  readonly templates: readonly inventory.Template[]
  readonly isos: typeof inventory.ISOS
  /** The other members, on the first alone. Closing it closes them. */
  readonly peers: readonly SimulatedNode[]
  readonly faults: Faults
  readonly consoles: ConsoleWatch
  /** Calls `observer` before each request is served. Gives a function that stops it. */
  onRequest(observer: (request: ApiRequest) => void): () => void
  close(): Promise<void>
}

/** Starts an HTTPS server on the loopback address that answers as a Proxmox VE node does. */
export async function startSimulatedNode({
  directory,
  port = 0,
  version = 9,
  peers = [],
  peerStorage,
  guests = [],
  savesOnlyAtClose = false,
  pace = 1,
  now = Date.now,
}: SimulatedNodeOptions): Promise<SimulatedNode> {
  const state: State = loadState(directory) ?? {
    secret: randomUUID(),
    certificate: await makeCertificate(),
    peerCertificates: {},
    clusterFirewall: true,
    access: preparedAccess(),
    guests: [...inventory.templateGuests(), ...guests],
    tasks: [],
    isos: shippedIsos(),
    archives: [],
    runs: [],
  }
  const others = peers.map((name, index) => memberAt(index + 1, name, peerStorage))
  for (const peer of others.filter(({ name }) => !(name in state.peerCertificates))) {
    state.peerCertificates[peer.name] = await makeCertificate()
    state.guests.push(...templatesOn(peer))
  }
  saveState(directory, state)

  const cluster: Simulation[] = []
  const settings = { directory, version, pace, now, savesOnlyAtClose }
  function join(member: Member, onPort: number): Promise<SimulatedNode> {
    const simulation = new Simulation(state, settings, workers, member, cluster)
    cluster.push(simulation)
    return serve(simulation, onPort)
  }
  const node = await join(memberAt(0), port)
  const started: SimulatedNode[] = []
  const closeFirst = node.close.bind(node)
  async function close(): Promise<void> {
    await Promise.all([closeFirst(), ...started.map((peer) => peer.close())])
  }
  try {
    for (const peer of others) started.push(await join(peer, node.port))
  } catch (error) {
    await close()
    throw error
  }
  return Object.assign(node, { peers: started, close })
}

async function serve(simulation: Simulation, port: number): Promise<SimulatedNode> {
  const { state, member } = simulation
  const server = new ApiServer(simulation, routes)
  return {
    host: member.host,
    port: await server.listen(port),
    nodeName: member.name,
    tokenId: inventory.TOKEN_ID,
    secret: state.secret,
    get fingerprint() {
      return fingerprintOf(simulation.certificate)
    },
    vmStorage: member.vmStorage.storage,
    backupStorage: inventory.BACKUP_STORAGE.storage,
    isoStorage: inventory.ISO_STORAGE.storage,
    bridge: inventory.BRIDGES[0],
    memoryBytes: inventory.MEMORY_BYTES,
    diskBytes: member.vmStorage.total,
    templates: inventory.TEMPLATES.map((each) => ({
      ...each,
      vmid: each.vmid + member.templateOffset,
    })),
    peers: [],
    isos: inventory.ISOS,
    faults: new Faults(simulation, server),
    consoles: simulation.consoles,
    ...operatorOf(simulation),
    ...firewallOperatorOf(simulation),
    ...accessOperatorOf(simulation),
    ...historyOf(simulation),
    onRequest: (observer) => server.onRequest(observer),
    close: () => server.close(),
  }
}
