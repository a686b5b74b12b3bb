import type { Power, Reading, Survey } from '../driver.ts'
import type { Client } from './client.ts'
import { Resources, type Status } from './replies.ts'

/** States of a QEMU process whose guest does not run. `status` calls them all running. */
const HALTED = ['paused', 'suspended', 'prelaunch', 'io-error', 'internal-error']

export function powerOf({ status, qmpstatus, lock }: Status): Power {
  if (status === 'stopped') return 'stopped'
  // To back up a stopped VM, the node starts QEMU without its guest.
  if (lock === 'backup' && qmpstatus === 'prelaunch') return 'stopped'
  return HALTED.includes(qmpstatus ?? status) ? 'paused' : 'running'
}

export function readingOf(status: Status): Reading {
  return {
    power: powerOf(status),
    cpuUsed: shareOf(status.cpu),
    memoryUsed: status.mem ?? 0,
    memoryTotal: status.maxmem ?? 0,
    uptimeSeconds: status.uptime ?? 0,
  }
}

export async function survey(client: Client): Promise<Survey> {
  const resources = await client.request('GET', '/cluster/resources', Resources)
  const hosts = resources
    .filter(({ type }) => type === 'node')
    .map(({ node, status, maxcpu, cpu, mem }) => ({
      name: node ?? '',
      online: status === 'online',
      cores: maxcpu || null,
      cpuUsed: shareOf(cpu),
      memoryUsed: mem ?? 0,
    }))
  // The last figures of a dead node's guests linger for minutes.
  const offline = new Set(hosts.filter(({ online }) => !online).map(({ name }) => name))
  const machines = resources.flatMap(({ vmid, type, node, ...status }) => {
    if (vmid === undefined) return []
    const isKnown = type === 'qemu' && status.status !== 'unknown' && !offline.has(node ?? '')
    return [{ vmid, reading: isKnown ? readingOf(status) : null }]
  })
  const outlines = resources.flatMap(({ vmid, type, node, template, maxcpu, maxmem, maxdisk }) => {
    const isHere = type === 'qemu' && node === client.connection.nodeName && !template
    return vmid !== undefined && isHere ? [[vmid, [maxcpu, maxmem, maxdisk].join()] as const] : []
  })
  return { hosts, machines, outlines: new Map(outlines) }
}

/** QEMU's own threads can push a VM past all of its cores. */
export function shareOf(cpu: number | undefined): number {
  return Math.min(Math.max(cpu ?? 0, 0), 1)
}
