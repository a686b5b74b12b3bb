/** Which nodes the arguments name. */

import type { Config } from '../../config.ts'
import type { DriverOptions, NodeSettings } from '../../features/nodes/settings.ts'
import { StartupError } from '../../startup-error.ts'
import type { Terminal } from '../prompt.ts'
import { certificatePin, proxmoxAccess, sshAccess } from './access.ts'
import type { CheckFlags } from './arguments.ts'
import { discovered } from './places.ts'

export interface Subject {
  name: string
  settings: NodeSettings
}

export interface Subjects {
  node: Subject
  moveTo: Subject | null
}

interface Request {
  terminal: Terminal
  config: Config
  options: DriverOptions
  flags: CheckFlags
}

export async function subjectsOf(
  idOrName: string | undefined,
  request: Request,
): Promise<Subjects> {
  const { proxmox, ssh, local } = request.flags
  if ([idOrName, proxmox, ssh, local].filter((way) => way !== undefined).length !== 1) {
    throw new StartupError(
      'Name one node: by its id or name in the panel, or with --proxmox, --ssh or --local.',
    )
  }
  if (idOrName !== undefined) return known(idOrName, request)
  return proxmox === undefined ? libvirtHosts(request) : proxmoxMembers(proxmox, request)
}

async function known(idOrName: string, { config, flags }: Request): Promise<Subjects> {
  // Only this way needs the database's code, which takes long to load.
  const find = await (await import('./known-nodes.ts')).knownNodes(config)
  const node = placed(find(idOrName), flags)
  const { settings } = node
  if (settings.driver !== 'libvirt' && !settings.verify_tls) {
    settings.tls_fingerprint ??= await certificatePin(settings, flags)
  }
  return { node, moveTo: flags.moveTo === undefined ? null : find(flags.moveTo) }
}

async function proxmoxMembers(
  address: string,
  { terminal, options, flags }: Request,
): Promise<Subjects> {
  const access = await proxmoxAccess(terminal, address, flags)
  const node = placed(await discovered(access, options, { memberName: flags.member }), flags)
  if (flags.moveTo === undefined) return { node, moveTo: null }
  const target = { memberName: flags.moveTo, like: node.settings }
  return { node, moveTo: await discovered(access, options, target) }
}

async function libvirtHosts({ terminal, options, flags }: Request): Promise<Subjects> {
  const { ssh, hostKey, moveTo, moveToHostKey, keyFile } = flags
  const access =
    ssh === undefined
      ? ({ driver: 'libvirt', via: 'local' } as const)
      : await sshAccess(
          terminal,
          { address: ssh, pin: hostKey, keyFile },
          { address: '--ssh', pin: '--host-key' },
        )
  const node = placed(await discovered(access, options, {}), flags)
  if (moveTo === undefined) return { node, moveTo: null }
  const target = await sshAccess(
    terminal,
    { address: moveTo, pin: moveToHostKey, keyFile },
    { address: '--move-to', pin: '--move-to-host-key' },
  )
  return { node, moveTo: await discovered(target, options, { like: node.settings }) }
}

function placed({ name, settings }: Subject, flags: CheckFlags): Subject {
  return {
    name,
    settings: {
      ...settings,
      vm_storage: flags.storage?.trim() ?? settings.vm_storage,
      backup_storage: flags.backupStorage?.trim() ?? settings.backup_storage,
      iso_storage: flags.isoStorage?.trim() ?? settings.iso_storage,
      network: flags.bridge?.trim() ?? settings.network,
    },
  }
}
