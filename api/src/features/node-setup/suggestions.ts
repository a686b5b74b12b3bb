/** Guesses, from a template VM's name, how to offer it to customers. */

import { type DiscoveredTemplate, LONGEST_NAME } from '@berth/contracts'
import type { FoundTemplate } from '../../drivers/discovery.ts'

const USER_NAME = /^[A-Za-z_][\w.-]{0,31}$/

interface System {
  group: string
  word: RegExp
  /** The one that its cloud images come with. */
  user: string
  family?: DiscoveredTemplate['os_family']
}

const WINDOWS: System = {
  group: 'Windows',
  word: /^(win|windows|w2k|ws)$/,
  user: 'Administrator',
  family: 'windows',
}

const SYSTEMS: System[] = [
  { group: 'Debian', word: /^deb(ian)?$/, user: 'debian' },
  { group: 'Ubuntu', word: /^ubuntu$/, user: 'ubuntu' },
  { group: 'AlmaLinux', word: /^alma(linux)?$/, user: 'almalinux' },
  { group: 'Rocky Linux', word: /^rocky(linux)?$/, user: 'rocky' },
  { group: 'CentOS', word: /^centos$/, user: 'cloud-user' },
  { group: 'Fedora', word: /^fedora$/, user: 'fedora' },
  { group: 'openSUSE', word: /^(open)?suse$/, user: 'opensuse' },
  { group: 'Alpine Linux', word: /^alpine(linux)?$/, user: 'alpine' },
  { group: 'Arch Linux', word: /^arch(linux)?$/, user: 'arch' },
  { group: 'FreeBSD', word: /^freebsd$/, user: 'freebsd', family: 'other' },
  WINDOWS,
]

const CODE_NAMES = new Map([
  ['bullseye', 'debian-11'],
  ['bookworm', 'debian-12'],
  ['trixie', 'debian-13'],
  ['focal', 'ubuntu-20.04'],
  ['jammy', 'ubuntu-22.04'],
  ['noble', 'ubuntu-24.04'],
])

/** Words that tell a customer nothing. */
const NOISE =
  /^(template|tmpl|tpl|cloud|init|cloudinit|ci|cloudimg|genericcloud|generic|image|linux|base|latest)$/

/** No two get the same name. */
export function suggestTemplates(found: FoundTemplate[]): DiscoveredTemplate[] {
  const taken = new Set<string>()
  return found.map((template) => {
    const { vmid, loginUser } = template
    const { system, title } = readName(template)
    const mark = taken.has(title) ? ` (${vmid})` : ''
    taken.add(title)
    return {
      vmid,
      name: title.slice(0, LONGEST_NAME - mark.length).trim() + mark,
      group: system?.group ?? 'Other',
      os_family: system?.family ?? 'linux',
      login_user:
        loginUser !== null && USER_NAME.test(loginUser) ? loginUser : (system?.user ?? null),
      disk: template.diskBytes,
      has_cloud_init: template.hasCloudInit,
      obstacle: template.obstacle,
    }
  })
}

function readName({ name, vmid, isWindows }: FoundTemplate): {
  system: System | undefined
  title: string
} {
  const spelled = name
    .toLowerCase()
    .replace(/amd64|x86[-_]64|x64/g, '')
    .replace(/[a-z]+/g, (word) => CODE_NAMES.get(word) ?? word)
  const words = (spelled.match(/w2k|[a-z]+|\d+([.-]\d+)*/g) ?? []).map(asVersion)
  const system = isWindows
    ? WINDOWS
    : SYSTEMS.find(({ word }) => words.some((each) => word.test(each)))
  const rest = [...new Set(words)].filter((word) => !NOISE.test(word) && !system?.word.test(word))
  const capitalised = rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1))
  const title = system
    ? [system.group, ...capitalised].join(' ')
    : name.trim() || `Template ${vmid}`
  return { system, title: title.slice(0, LONGEST_NAME).trim() }
}

/** A VM's name is often without dots: Ubuntu's 24.04 turns up as 24-04 and as 2404. */
function asVersion(word: string): string {
  return word.replace(/^(1[2-9]|2[1-9]|20)(04|10)$/, '$1.$2').replaceAll('-', '.')
}
