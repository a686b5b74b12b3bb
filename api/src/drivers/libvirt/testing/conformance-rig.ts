import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, beforeAll } from 'vitest'
import type { Lab, LabNode } from '../../../lab/lab.ts'
import type { Hold, Rig } from '../../conformance/rig.ts'
import { PATIENCE } from '../../testing/conformance.ts'
import { createLibvirtDriver } from '../index.ts'
import { folderOf } from '../tasks.ts'
import { holdCopy } from './blank-machines.ts'
import { connectionTo, SMALL_GUEST } from './lab.ts'
import { verdictsOn } from './packets.ts'

const ISO_BYTES = 300_000
const BLANK = { vmid: 9999, diskBytes: 2 ** 24, loginUser: null }

/** Gives a link to an ISO that the lab's nodes can fetch during the enclosing `describe`. */
export function useMirror(lab: () => Lab): () => string {
  const server = createServer((_, response) => {
    response.writeHead(200, { 'content-length': ISO_BYTES }).end(Buffer.alloc(ISO_BYTES))
  })
  beforeAll(() => once(server.listen(0, lab().hostAddress), 'listening').then(() => {}))
  afterAll(() => void server.close())
  return () => `http://${lab().hostAddress}:${server.address().port}/rescue.iso`
}

export async function stock({ run, isoStorage }: LabNode) {
  await run(`qemu-img create -q -f qcow2 /var/lib/berth/images/${BLANK.vmid}-blank.qcow2 ${BLANK.diskBytes}
    cd /var/lib/libvirt/${isoStorage}
    truncate -s 1M first.iso second.iso`)
}

export function rigOn({ nodes: [node, other] }: Lab, via: 'ssh' | 'local', link: string): Rig {
  return {
    connect: () => createLibvirtDriver(connectionTo(node, via)),
    hostName: node.name,
    bridge: node.bridge,
    isoStorage: node.isoStorage,
    backupStorages: node.backupStorages.slice(0, 1),
    templates: [{ ...SMALL_GUEST, loginUser: null }],
    blankTemplate: BLANK,
    firstVmid: 100,
    memoryBytes: 128 * 2 ** 20,
    hasGuestAgent: false,
    patience: PATIENCE,
    dump: () => dumpOf(node),
    abilities: {
      foreignMachines: {
        addRunning: (vmid) => addForeign(node, vmid),
        remove: (vmid) => node.run(`virsh -q 'destroy berth-${vmid}; undefine berth-${vmid}'`),
      },
      tasks: {
        holdNextClone: () => holdCopy(node, 'before'),
        holdNextMove: (vmid) => slowMove(node, vmid),
        breakNextMove: (vmid) =>
          slowMove(node, vmid, () => other.run(`virsh -q destroy berth-${vmid}`)),
      },
      taskLogs: {
        print: (task, lines) => appendTo(node, `${folderOf(task)}/log`, lines),
        forgetAll: () => node.run('rm -r /var/lib/berth/tasks/*'),
      },
      packets: { verdicts: (vmid, packets) => verdictsOn(node, vmid, packets), seeds: [11, 16] },
      download: {
        link,
        expected: { fileName: 'rescue.iso', bytes: ISO_BYTES },
        deadLink: 'http://127.0.0.1:1/rescue.iso',
      },
      secondNode: {
        connect: (changes) => createLibvirtDriver({ ...connectionTo(other, via), ...changes }),
      },
    },
  }
}

/** libvirt's own files, and which guests run. The sizes of the disks of those may change. */
async function dumpOf({ run }: LabNode) {
  const printed = await run(`
    cat /etc/libvirt/qemu/*.xml /etc/libvirt/nwfilter/berth-*.xml 2>/dev/null || true
    find /var/lib/libvirt/disks /var/lib/libvirt/backups /var/lib/berth/images -type f | sort
    grep . /run/libvirt/qemu/berth-*.pid || true
    find /etc/libvirt/qemu -type l`)
  return printed.split('\n')
}

/** It has Berth's name for that VMID and no marker. With nothing to boot, it idles. */
function addForeign({ run, bridge }: LabNode, vmid: number) {
  return run(`cat >/tmp/foreign.xml <<END
<domain type='qemu'>
  <name>berth-${vmid}</name>
  <description>Someone else's</description>
  <memory unit='MiB'>16</memory>
  <os><type arch='x86_64' machine='pc'>hvm</type></os>
  <devices>
    <interface type='bridge'><source bridge='${bridge}'/><model type='virtio'/><rom enabled='no'/></interface>
    <serial type='pty'/>
  </devices>
</domain>
END
    virsh -q 'define /tmp/foreign.xml; start berth-${vmid}'`)
}

/** At 1 MiB a second it takes minutes. It counts as reached once some of the guest has gone over. */
async function slowMove({ run }: LabNode, vmid: number, strike?: () => unknown): Promise<Hold> {
  const setSpeed = (speed: number) => run(`virsh -q migrate-setspeed berth-${vmid} ${speed}`)
  await setSpeed(1)
  let struck: unknown
  return {
    isReached: async () =>
      /Data processed: +[1-9]/.test(await run(`virsh -q domjobinfo berth-${vmid}`)),
    // Each time, since a move that ends puts back the speed that it began with.
    async release() {
      await (struck ??= strike?.())
      await setSpeed(100_000)
    },
  }
}

async function appendTo({ run }: LabNode, file: string, lines: string[]) {
  const text = Buffer.from(`${lines.join('\n')}\n`).toString('base64')
  // One argument holds at most 128 KiB.
  for (const piece of text.match(/.{1,100000}/g)) await run(`echo ${piece} | base64 -d >>${file}`)
}
