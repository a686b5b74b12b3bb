import { BACKUP_SERVER } from '../../../simulator/inventory.ts'
import { connectionTo, type TestNode } from '../../../simulator/testing/index.ts'
import type { GuestAccess, Rig } from '../../conformance/rig.ts'
import { PATIENCE } from '../../testing/conformance.ts'
import { createProxmoxDriver } from '../index.ts'

export function rigOn(node: TestNode, seeds: number[]): Rig {
  const { faults, isoStorage, backupStorage } = node
  async function hold(type) {
    const { release } = faults.holdNextTask(type)
    return { isReached: async () => true, release: async () => release() }
  }
  return {
    connect: () => createProxmoxDriver(connectionTo(node, { isoStorage, backupStorage })),
    hostName: node.nodeName,
    bridge: node.bridge,
    isoStorage,
    backupStorages: [backupStorage, BACKUP_SERVER.storage],
    templates: node.templates,
    firstVmid: 100,
    memoryBytes: 2 ** 29,
    hasGuestAgent: true,
    patience: PATIENCE,
    dump: async () => node.machines(),
    abilities: {
      foreignMachines: {
        addRunning: async (vmid) => node.addMachine(vmid, { status: 'running' }),
        remove: async (vmid) => node.removeMachine(vmid),
      },
      tasks: {
        holdNextClone: () => hold('qmclone'),
        holdNextMove: () => hold('qmigrate'),
        async breakNextMove() {
          faults.failNextTask('qmigrate')
          return { isReached: async () => true, release: async () => {} }
        },
      },
      taskLogs: {
        print: async (_, lines) => faults.printInTask(lines),
        forgetAll: async () => faults.forgetTasks(),
      },
      packets: {
        verdicts: async (vmid, packets) =>
          packets.map((packet) => node.verdictOn(vmid, packet).toLowerCase()),
        seeds,
      },
      download: {
        link: 'https://mirror.example.com/rescue.iso',
        expected: { fileName: 'rescue.iso' },
        deadLink: 'https://mirror.invalid/rescue.iso',
      },
      secondNode: {
        connect: (changes) => createProxmoxDriver(connectionTo(node.peers[0], changes)),
      },
    },
  }
}

/** For a release whose serial console lets no token in. */
export function guestsBehind(node: TestNode): GuestAccess {
  return {
    async signIn({ vmid }, _, password) {
      if (!node.acceptsPassword(vmid, password)) throw new Error('The password is refused.')
      return {
        writeNote: async (note) => node.editMachine(vmid, { files: { note } }),
        readNote: async () => node.machine(vmid).files.note ?? null,
        close() {},
      }
    },
  }
}
