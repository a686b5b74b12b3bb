import { isCdDrive } from '../drivers/proxmox/devices.ts'
import { parseProperties, parseSize } from '../drivers/proxmox/property-string.ts'
import type { Guest } from './state.ts'

const BOOT_SECONDS = 15

/** Bytes a second. */
export const USUAL_TRAFFIC = { netin: 21_000, netout: 8000 }

/** A guest's figures, under the names that the API gives them. */
export interface Usage {
  name: string
  status: Guest['status']
  cpus: number
  cpu: number
  mem: number
  maxmem: number
  disk: number
  maxdisk: number
  uptime: number
  netin: number
  netout: number
}

/** A function of the time alone, so every reader sees the same curve. Counters reset on start. */
export function usageOf(guest: Guest, at: number): Usage {
  const { vmid, status, startedAt, config } = guest
  const maxmem = memoryOf(config)
  const seconds = status === 'stopped' ? 0 : Math.max(0, at - startedAt) / 1000
  const counted = Math.min(seconds, Math.max(0, at - processStartOf(guest)) / 1000)
  const wave = (period: number): number => (1 + Math.sin(at / 1000 / period + vmid)) / 2
  const booting = Math.exp(-seconds / BOOT_SECONDS)
  const cpu = 0.02 + 0.16 * wave(11) * wave(3.1) + 0.06 * wave(1.3) + 0.5 * booting
  const memoryShare = 0.3 + 0.1 * wave(47) + 0.03 * wave(5) - 0.15 * booting
  return {
    name: config.name ?? `VM ${vmid}`,
    status,
    cpus: Number(config.cores ?? 1) * Number(config.sockets ?? 1),
    cpu: status === 'running' ? cpu : 0,
    mem: status === 'stopped' ? 0 : Math.round(maxmem * memoryShare),
    maxmem,
    disk: 0,
    maxdisk: diskBytesOf(config),
    uptime: Math.floor(seconds),
    netin: counterOf(guest, 'netin', counted),
    netout: counterOf(guest, 'netout', counted),
  }
}

/** Of the QEMU process, which a move replaces under the running guest. */
export function processStartOf({ startedAt, arrivedAt = 0 }: Guest): number {
  return Math.max(startedAt, arrivedAt)
}

function counterOf(
  { status, startedAt, traffic }: Guest,
  counter: keyof typeof USUAL_TRAFFIC,
  seconds: number,
): number {
  if (!traffic) return Math.floor(seconds * USUAL_TRAFFIC[counter])
  return status !== 'stopped' && traffic.run === startedAt ? traffic[counter] : 0
}

export function memoryOf(config: Guest['config']): number {
  return Number(config.memory ?? 512) * 2 ** 20
}

export function diskBytesOf(config: Guest['config']): number {
  return drivesOf(config)
    .filter(([, drive]) => !isCdDrive(drive))
    .reduce((sum, [, drive]) => sum + (parseSize(parseProperties(drive).get('size')) ?? 0), 0)
}

export function drivesOf(config: Guest['config']): [slot: string, drive: string][] {
  return Object.entries(config).filter(([option]) => /^(ide|sata|scsi|virtio)\d+$/.test(option))
}
