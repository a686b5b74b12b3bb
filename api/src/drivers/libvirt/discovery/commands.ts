/** What the set-up shows for an admin to run on the node, as root. */

import { IMAGES } from '../images.ts'
import { PROGRAMS } from '../report.ts'
import { sh } from '../sh.ts'

/** virsh would otherwise follow a default that the account may have set. */
const VIRSH = 'virsh -c qemu:///system'

export const OWN_POOL = 'berth'

export const MAKE_POOL = `${VIRSH} pool-define-as ${OWN_POOL} dir --target /var/lib/libvirt/images/${OWN_POOL}
${VIRSH} pool-start ${OWN_POOL} --build
${VIRSH} pool-autostart ${OWN_POOL}`

export const START_NAT = `${VIRSH} net-start default
${VIRSH} net-autostart default`

export const START_LIBVIRT = 'systemctl enable --now libvirtd'

export const LOAD_KVM = 'modprobe kvm_intel || modprobe kvm_amd'

/** Under another name at first, so that half of an image is never offered. */
export const DOWNLOAD_IMAGE = `curl -fL --create-dirs -o ${IMAGES}/debian-13.part \\
  https://cloud.debian.org/images/cloud/trixie/latest/debian-13-genericcloud-amd64.qcow2 &&
  mv ${IMAGES}/debian-13.part ${IMAGES}/9000-debian-13.qcow2`

export function install(programs: string[]): string {
  const packages = new Set(programs.map((name) => PROGRAMS[name]))
  // Without its client, the host is unlikely to have libvirt at all.
  if (programs.includes('virsh')) packages.add('libvirt-daemon-system').add('qemu-system-x86')
  return `apt install ${[...packages].join(' ')}`
}

export function startPools(names: string[]): string {
  return names.map((name) => `${VIRSH} ${sh`pool-start --pool ${name}`.source}`).join('\n')
}

export function explainImage(path: string): string {
  return sh`qemu-img info ${path}`.source
}
