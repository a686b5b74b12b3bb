import { describeWith } from '../../drivers/proxmox/marker.ts'
import { BRIDGES, stoppedGuest, VM_STORAGE } from '../../simulator/inventory.ts'
import type { Guest } from '../../simulator/state.ts'
import { networksOf, type SeededServer } from './population.ts'

/** The VM that an install of the smallest plan would have left, so that no drift is found. */
export function guestOf(server: SeededServer, installationId: string): Guest {
  const { vmid, ipv4, ipv6 } = server
  const networks = networksOf(server.node)
  const volume = `${VM_STORAGE.storage}:vm-${vmid}`
  const guest = stoppedGuest(vmid, {
    name: server.hostname,
    description: describeWith({ installationId, serverUuid: server.uuid, vmid }),
    ostype: 'l26',
    cores: '1',
    memory: '2048',
    scsihw: 'virtio-scsi-single',
    serial0: 'socket',
    ciuser: 'debian',
    net0: `virtio=${server.mac.toUpperCase()},bridge=${BRIDGES[0]},firewall=1`,
    scsi0: `${volume}-disk-0,discard=on,size=20G`,
    ide0: 'none,media=cdrom',
    ide2: `${volume}-cloudinit,media=cdrom`,
    boot: 'order=scsi0;net0;ide0',
    ipconfig0: `ip=${ipv4}/16,gw=${networks.ipv4}1,ip6=${ipv6}/64,gw6=${networks.ipv6}1`,
    agent: '1',
    onboot: '1',
  })
  const filters = { ipfilter: '1', macfilter: '1', dhcp: '0', ndp: '1', radv: '0' }
  guest.firewall.options = { enable: '1', policy_in: 'ACCEPT', policy_out: 'ACCEPT', ...filters }
  guest.firewall.ipsets['ipfilter-net0'] = [ipv4, ipv6].map((cidr) => ({ cidr, nomatch: false }))
  return server.isRunning ? { ...guest, status: 'running', startedAt: Date.now() } : guest
}
