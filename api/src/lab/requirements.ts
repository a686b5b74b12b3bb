import { existsSync } from 'node:fs'

/** Debian's packages, each with a file that shows it to be installed. */
const LAB_PACKAGES = {
  'libvirt-daemon': '/usr/sbin/libvirtd',
  'libvirt-daemon-driver-qemu':
    '/usr/lib/x86_64-linux-gnu/libvirt/connection-driver/libvirt_driver_qemu.so',
  'libvirt-daemon-config-nwfilter': '/usr/share/libvirt/nwfilter',
  'libvirt-clients': '/usr/bin/virsh',
  'qemu-system-x86': '/usr/bin/qemu-system-x86_64',
  'qemu-utils': '/usr/bin/qemu-img',
  'openssh-server': '/usr/sbin/sshd',
  'openssh-client': '/usr/bin/ssh',
  curl: '/usr/bin/curl',
  'netcat-openbsd': '/bin/nc.openbsd',
  iproute2: '/bin/ip',
  iptables: '/usr/sbin/iptables',
  tini: '/usr/bin/tini',
  syslinux: '/usr/bin/syslinux',
  mtools: '/usr/bin/mcopy',
  dosfstools: '/sbin/mkfs.vfat',
  'xz-utils': '/usr/bin/xz',
}

export function missingPackages(packages: Record<string, string> = LAB_PACKAGES): string[] {
  return Object.entries(packages).flatMap(([name, file]) => (existsSync(file) ? [] : [name]))
}

/** Why no lab can start here, with the remedy. Null if one can. */
export function labObstacle(missing = missingPackages()): string | null {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    return 'The lab needs Debian on an x86-64 machine.'
  }
  if (missing.length > 0) {
    const install = `apt-get install --no-install-recommends ${missing.join(' ')}`
    return `The lab needs packages that are not installed. As root, run: ${install}`
  }
  if (process.getuid?.() !== 0) return 'The lab needs root, to make namespaces. Run it with sudo.'
  return null
}
