/** Completes what a request says of a node's access with what is stored, as far as that is safe. */

import { type Parsed, REQUIRED, SSH_PORT, type updateNode } from '@berth/contracts'
import { invalid, type Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { readPrivateKey } from './pasted-key.ts'
import { preparedKey } from './prepared-keys.ts'
import {
  type Address,
  addressOf,
  type LibvirtAccess,
  NO_LOCAL_SHELL,
  type NodeAccess,
  type ProxmoxAccess,
  sameAddress,
  type SshAccess,
} from './settings.ts'

type Change = Parsed<typeof updateNode, 'body'>
type ProxmoxRequest = Pick<Exclude<Change, { driver: 'libvirt' }>, keyof ProxmoxAccess>
type SshRequest = Pick<
  Extract<Change, { via: 'ssh' }>,
  Exclude<keyof SshAccess, 'ssh_private_key'>
> & {
  ssh_private_key?: string | null
  keep_ssh_key?: boolean
}
export type LibvirtRequest = SshRequest | Exclude<LibvirtAccess, SshAccess>

/** `saved` is null for a node that is not added yet. */
export async function accessAfter(
  services: Services,
  request: ProxmoxRequest | LibvirtRequest,
  saved: NodeAccess | null,
): Promise<NodeAccess> {
  if (request.driver === 'libvirt') {
    if (saved && saved.driver !== 'libvirt') throw kindIsFixed()
    return libvirtAccess(services, request, saved)
  }
  if (saved?.driver !== 'libvirt') return proxmoxAccess(request, saved)

  // A client that knows only Proxmox sends back what it was shown, and may change the rest.
  if (request.driver === 'proxmox' || request.secret !== null) throw kindIsFixed()
  const stored = addressOf(saved)
  if (sameAddress(stored, { fqdn: request.fqdn, port: request.port ?? stored.port })) return saved
  throw invalid('fqdn', 'To change the address of a libvirt node, also send “driver”.')
}

function kindIsFixed(): Refusal {
  return invalid('driver', 'The kind of a node cannot change. Add another node instead.')
}

function proxmoxAccess(request: ProxmoxRequest, saved: ProxmoxAccess | null): ProxmoxAccess {
  const { fqdn, cluster } = request
  const port = request.port ?? saved?.port ?? required('port')
  const verify_tls = request.verify_tls ?? saved?.verify_tls ?? true
  // Or any admin, or any token, could read a node's secret at an address of their own.
  const kept = saved && sameAddress(saved, { fqdn, port }) ? saved : null
  if (saved && !kept && request.secret === null) {
    throw invalid(
      'secret',
      'Enter the secret again: the stored one is never sent to another address.',
    )
  }
  return {
    fqdn,
    port,
    cluster,
    verify_tls,
    tls_fingerprint: verify_tls ? null : (request.tls_fingerprint ?? kept?.tls_fingerprint ?? null),
    token_id: request.token_id ?? saved?.token_id ?? required('token_id'),
    secret: request.secret ?? kept?.secret ?? required('secret'),
  }
}

export async function libvirtAccess(
  services: Services,
  request: LibvirtRequest,
  saved: LibvirtAccess | null,
): Promise<LibvirtAccess> {
  if (request.via === 'local') {
    if (!services.drivers.options.libvirtShell) throw invalid('via', NO_LOCAL_SHELL)
    return { driver: 'libvirt', via: 'local' }
  }
  const stored = saved?.via === 'ssh' ? saved : null
  const address = sshAddressAfter(request, saved)
  return {
    driver: 'libvirt',
    via: 'ssh',
    ...address,
    ssh_user: request.ssh_user ?? stored?.ssh_user ?? 'root',
    // The pin holds at a new address too: only the same machine can show that key there.
    ssh_host_key: request.ssh_host_key ?? stored?.ssh_host_key ?? required('ssh_host_key'),
    ssh_private_key: await keyFor(services, address, request, stored),
  }
}

export function sshAddressAfter({ fqdn, port }: SshRequest, saved: NodeAccess | null): Address {
  return { fqdn, port: port ?? (saved ? addressOf(saved).port : SSH_PORT) }
}

/** A key may open other machines too, which nobody should reach by editing an address in passing. */
async function keyFor(
  services: Services,
  address: Address,
  { ssh_private_key: pasted, keep_ssh_key: mayKeep }: SshRequest,
  stored: SshAccess | null,
): Promise<string> {
  if (pasted) return readPrivateKey(pasted)
  if (!stored) return (await preparedKey(services, address)).privateKey
  if (mayKeep || sameAddress(stored, address)) return stored.ssh_private_key
  throw invalid(
    'keep_ssh_key',
    'Confirm that the stored key may be used at the new address, or paste another.',
  )
}

function required(field: string): never {
  throw invalid(field, REQUIRED)
}
