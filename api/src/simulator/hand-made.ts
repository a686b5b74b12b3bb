/** VMs as an operator makes them by hand, for a panel to adopt. */
import { randomMacAddress } from './adapter.ts'
import { emptyFirewall, type GuestFirewall } from './firewall-state.ts'
import type { Guest } from './state.ts'

const SSH_KEY =
  'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOsGolBOwWCx757tVtTKvMWUkTOO9KaAC7FcAMJrsPY7 ops@example.com'

interface Parts {
  /** Gives a volume's name, such as `disk-0`, its storage and VMID. */
  volume: (name: string) => string
  adapter: (model: string, settings?: string) => string
}

type Recipe = (parts: Parts) => { config: Guest['config']; firewall?: GuestFirewall }

const cloudImage = ({ volume, adapter }: Parts): Guest['config'] => ({
  ostype: 'l26',
  cores: '2',
  memory: '2048',
  onboot: '1',
  serial0: 'socket',
  boot: 'order=scsi0',
  scsi0: `${volume('disk-0')},size=20G`,
  ide0: `${volume('cloudinit')},media=cdrom`,
  ide2: 'none,media=cdrom',
  net0: adapter('virtio'),
  ciuser: 'debian',
  sshkeys: encodeURIComponent(`${SSH_KEY}\n`),
  nameserver: '192.0.2.53',
})

const enabled = (rules: GuestFirewall['rules']): GuestFirewall['rules'] =>
  rules.map((rule) => ({ ...rule, enable: '1' }))

export type HandMade = 'tidy' | 'dhcp' | 'legacy' | 'locked'

const RECIPES: Record<HandMade, Recipe> = {
  /** All that it has, Berth can express. */
  tidy: (parts) => ({
    config: {
      ...cloudImage(parts),
      name: 'shop.example.com',
      description: 'Web shop.\n\nDo not restart during office hours.',
      net0: parts.adapter('virtio', ',firewall=1,rate=12.5'),
      ipconfig0: 'ip=192.0.2.5/24,gw=192.0.2.1',
    },
    firewall: {
      options: { enable: '1' },
      rules: enabled([
        { type: 'in', action: 'ACCEPT', macro: 'SSH', source: '198.51.100.0/24' },
        {
          type: 'in',
          action: 'ACCEPT',
          proto: 'tcp',
          dport: '80,443',
          comment: 'Shop',
        },
      ]),
      ipsets: { 'ipfilter-net0': [{ cidr: '192.0.2.5', nomatch: false }] },
      aliases: {},
    },
  }),

  dhcp: (parts) => ({ config: { ...cloudImage(parts), name: 'build', ipconfig0: 'ip=dhcp' } }),

  /** Installed from an ISO: no cloud-init, two sockets, two disks, two adapters and odd rules. */
  legacy: ({ volume, adapter }) => ({
    config: {
      name: 'mail',
      description: 'Mail server. The second disk holds the mailboxes.',
      ostype: 'l26',
      sockets: '2',
      cores: '2',
      memory: '4096',
      boot: 'cd',
      bootdisk: 'sata0',
      sata0: `${volume('disk-0')},size=32G`,
      sata1: `${volume('disk-1')},size=100G`,
      net0: adapter('e1000', ',firewall=1,tag=30'),
      net1: adapter('virtio'),
    },
    firewall: {
      options: { enable: '1' },
      rules: enabled([
        { type: 'in', action: 'ACCEPT', macro: 'SSH', source: '+office' },
        { type: 'in', action: 'ACCEPT', proto: 'tcp', dport: '25,993' },
        { type: 'in', action: 'ACCEPT', proto: 'gre' },
        { type: 'group', action: 'monitoring' },
      ]),
      ipsets: {
        office: [{ cidr: '198.51.100.0/24', nomatch: false }],
        'ipfilter-net0': ['192.0.2.6', '203.0.113.25'].map((cidr) => ({ cidr, nomatch: false })),
      },
      aliases: {},
    },
  }),

  locked: (parts) => ({ config: { ...cloudImage(parts), name: 'archive', lock: 'backup' } }),
}

export function handMade(
  kind: HandMade,
  vmid: number,
  { storage, bridge }: { storage: string; bridge: string },
): Pick<Guest, 'config' | 'firewall'> {
  const { config, firewall = emptyFirewall() } = RECIPES[kind]({
    volume: (name) => `${storage}:vm-${vmid}-${name}`,
    adapter: (model, settings = '') => `${model}=${randomMacAddress()},bridge=${bridge}${settings}`,
  })
  return { config, firewall }
}
