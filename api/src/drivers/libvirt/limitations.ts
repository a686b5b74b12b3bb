import type { Limitation } from '../limitations.ts'
import type { Host } from './host.ts'
import { sh } from './sh.ts'
import { limitsSpeed } from './speed-limit.ts'
import { takesVlans } from './vlans.ts'

/** Prints something if libvirt can run guests on KVM. */
export const HAS_KVM = sh`
  if [ -c /dev/kvm ] && virsh -q domcapabilities --virttype kvm >/dev/null 2>&1; then echo yes; fi`

export const NO_COTERM: Limitation = {
  feature: 'coterm',
  reason: 'Consoles of this node go through the panel, never through a coterm.',
}
const NO_KVM: Limitation = {
  feature: 'acceleration',
  reason: 'This node has no KVM, so its servers run slowly, under emulation.',
}
export const NO_LZO: Limitation = {
  feature: 'backup_compression.lzo',
  reason: 'This node cannot compress backups with LZO. Choose Zstandard.',
}
export const NO_VLAN: Limitation = {
  feature: 'vlan',
  reason: 'VLANs need libvirt 11 or later on this node.',
}
const NO_SPEED_LIMIT: Limitation = {
  feature: 'speed_limit',
  reason: "This node's kernel cannot limit the network speed of servers.",
}

export async function limitationsOf(host: Host): Promise<Limitation[]> {
  const [kvm, hasVlans, hasLimits] = await Promise.all([
    host.read(HAS_KVM),
    takesVlans(host),
    limitsSpeed(host),
  ])
  return [
    NO_COTERM,
    NO_LZO,
    kvm === '' && NO_KVM,
    !hasVlans && NO_VLAN,
    !hasLimits && NO_SPEED_LIMIT,
  ].filter((one) => one !== false)
}
