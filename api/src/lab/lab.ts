/** Real libvirt nodes on this machine, each in namespaces of its own. See docs/lab.md. */

import { join } from 'node:path'
import { builtImage, cacheFolder, type GuestImage, SMALL_GUEST } from './images.ts'
import { buildNetwork, GUEST_NETWORK } from './network.ts'
import { labObstacle } from './requirements.ts'
import { run } from './run.ts'
import { type Sandbox, startSandbox } from './sandbox.ts'

/** What every node has. Each pool is a file system of its own, at /var/lib/libvirt/<name>. */
const LAYOUT = {
  bridge: 'br0',
  vmStorage: 'disks',
  backupStorages: ['backups', 'backups-2'],
  isoStorage: 'isos',
} as const

type Place = Pick<Sandbox, 'enter' | 'run'>

export interface LabNode extends Place, Readonly<typeof LAYOUT> {
  /** Its host name, by which the other nodes know it too. */
  name: string
  ssh: { host: string; port: number; user: string; privateKey: string; hostKey: string }
  /** For `BERTH_LIBVIRT_SHELL`. */
  shell: string
}

export interface Lab {
  nodes: LabNode[]
  /** The guests' neighbour and gateway. It sees this machine's files. */
  visitor: Place & typeof GUEST_NETWORK
  /** This machine, as the nodes reach it: a server that they download from listens there. */
  hostAddress: string
  stop: () => Promise<void>
}

export interface LabOptions {
  nodes?: number
  templates?: readonly GuestImage[]
}

export async function startLab({
  nodes: count = 1,
  templates = [SMALL_GUEST],
}: LabOptions = {}): Promise<Lab> {
  const obstacle = labObstacle()
  if (obstacle) throw new Error(obstacle)
  const images = await Promise.all(templates.map(async (one) => [await builtImage(one), one.name]))

  const sandboxes: Sandbox[] = []
  async function addSandbox(): Promise<Sandbox> {
    const sandbox = await startSandbox()
    sandboxes.push(sandbox)
    return sandbox
  }
  async function stop(): Promise<void> {
    await Promise.all(sandboxes.map((sandbox) => sandbox.stop()))
  }

  try {
    const visitor = await addSandbox()
    const network = await buildNetwork(visitor)
    const { privateKey, publicKey } = await makeKey(visitor)
    const names = Array.from({ length: count }, (_, index) => `node-${index + 1}`)
    const hosts = names.map((name, index) => `${network.nodeAddress(index)} ${name}`)

    const nodes: LabNode[] = []
    for (const [index, name] of names.entries()) {
      const sandbox = await addSandbox()
      await network.connect(sandbox, index)
      const hostKey = await setUpNode(sandbox, { name, hosts, publicKey, images: images.flat() })
      nodes.push({
        ...LAYOUT,
        name,
        ssh: { host: network.nodeAddress(index), port: 22, user: 'root', privateKey, hostKey },
        shell: [...sandbox.enter, NODE_SHELL].join(' '),
        enter: sandbox.enter,
        run: sandbox.run,
      })
    }
    return {
      nodes,
      visitor: { ...GUEST_NETWORK, enter: visitor.enter, run: visitor.run },
      hostAddress: network.hostAddress,
      stop,
    }
  } catch (error) {
    await stop()
    throw error
  }
}

/** Only a node has it, so a command that outlives its lab can run nowhere else. */
const NODE_SHELL = '/run/lab/sh'

/** Gives the fingerprint of the node's host key. */
async function setUpNode(
  node: Sandbox,
  plan: { name: string; hosts: string[]; publicKey: string; images: string[] },
): Promise<string> {
  const { bridge, vmStorage, backupStorages, isoStorage } = LAYOUT
  await run([
    ...node.enter,
    `NAME=${plan.name}`,
    `HOSTS=${plan.hosts.join('\n')}`,
    `AUTHORIZED_KEY=${plan.publicKey}`,
    `CAPABILITIES=${cacheFolder('capabilities')}`,
    `POOLS=${[vmStorage, ...backupStorages, isoStorage].join(' ')}`,
    `BRIDGE=${bridge}`,
    // Only when asked: inside a VM, /dev/kvm may be there and yet fail to run a guest.
    `KVM=${process.env.BERTH_LAB_KVM === '1' ? 'yes' : ''}`,
    'sh',
    join(import.meta.dirname, 'node.sh'),
    ...plan.images,
  ])
  return node.run(`ln -s /bin/sh ${NODE_SHELL}
    ssh-keygen -l -f /etc/ssh/ssh_host_ed25519_key | cut -d ' ' -f 2 | tr -d '\n'`)
}

/** Leaves the key at /run/key, for the visitor alone. */
async function makeKey(visitor: Sandbox): Promise<{ privateKey: string; publicKey: string }> {
  const privateKey = await visitor.run(`mount -t tmpfs lab /run
    ssh-keygen -q -t ed25519 -N '' -C lab -f /run/key
    cat /run/key`)
  return { privateKey, publicKey: (await visitor.run('cat /run/key.pub')).trim() }
}
