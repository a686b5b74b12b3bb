import type { GuestFirewall } from '../../simulator/firewall-state.ts'
import type { SimulatedMachine } from '../../simulator/operator.ts'
import type { ServerRecord } from './records.ts'

type Value = string | number | boolean | null | undefined
type Config = Record<string, string | null>

/** A change that waits for the VM's next start counts as made. */
export function aboutSettings(
  server: ServerRecord,
  vm: SimulatedMachine,
  { options, rules, ipsets }: GuestFirewall,
): string[] {
  const config: Config = { ...vm.config, ...vm.pending }
  const { firewall, addresses } = server
  const allowed = (ipsets['ipfilter-net0'] ?? []).map(({ cidr }) => cidr.replace(/\/.*/, ''))
  const pairs: [what: string, onNode: Value, recorded: Value][] = [
    ['cores', Number(config.cores) * Number(config.sockets ?? 1), server.cpu],
    ['memory', Number(config.memory) * 2 ** 20, server.memory],
    ['disks', listed(disksOf(config)), listed(server.disks)],
    ['disk size', sizeOf(config[server.disks[0] ?? '']), server.disk],
    ['MAC address', /(\w\w:){5}\w\w/.exec(config.net0 ?? '')?.[0], server.mac_address],
    ['ISOs', listed(isosOf(config)), listed(server.isos)],
    ['hostname', config.name, server.hostname],
    ['IPv4 address', /\bip=([\d.]+)/.exec(config.ipconfig0 ?? '')?.[1], addresses.find(isIpv4)],
    ['address filter', listed(allowed), listed(addresses)],
    ['firewall', options.enable === '1' && /firewall=1/.test(config.net0 ?? ''), true],
    ['inbound policy', options.policy_in, firewall.inbound_policy.toUpperCase()],
    ['outbound policy', options.policy_out, firewall.outbound_policy.toUpperCase()],
    ['firewall ports', portsOf(rules), portsOf(firewall.rules.flatMap(asOnNode))],
  ]
  // A server that could not be deleted is as it was.
  if (server.operation_status !== 'deletion_failed') {
    pairs.push(['start with the node', config.onboot === '1', server.status === null])
  }
  return pairs
    .filter(([, onNode, recorded]) => fold(onNode) !== fold(recorded))
    .map(([what, onNode, recorded]) => {
      return `differs in its ${what}: ${fold(onNode)} on the node, ${fold(recorded)} in the database`
    })
}

const fold = (value: Value): string => String(value ?? '').toLowerCase() || 'none'
const listed = (items: readonly string[]): string => items.toSorted().join(' ')
const isIpv4 = (address: string): boolean => !address.includes(':')

/** Detached ones too. */
function disksOf(config: Config): string[] {
  return Object.entries(config)
    .filter(([slot]) => /^(scsi|virtio|sata|ide|unused)\d+$/.test(slot))
    .filter(([, drive]) => drive !== null && !drive.includes('media=cdrom'))
    .map(([slot]) => slot)
}

function isosOf(config: Config): string[] {
  return Object.values(config).flatMap((value) => /:iso\/([^,]+)/.exec(value ?? '')?.[1] ?? [])
}

function sizeOf(drive: string | null | undefined): number {
  const [, amount, unit = ''] = /size=(\d+)([KMGT]?)/.exec(drive ?? '') ?? []
  return Number(amount) * 1024 ** ['', 'K', 'M', 'G', 'T'].indexOf(unit)
}

function asOnNode(rule: ServerRecord['firewall']['rules'][number]): Record<string, string>[] {
  return rule.enabled ? [{ dport: rule.ports.join(',').replaceAll('-', ':') }] : []
}

/** In the rules' order. A rule that was added twice shows twice. */
function portsOf(rules: Record<string, string>[]): string {
  return rules.flatMap(({ dport }) => dport || []).join(' ')
}
