/** How to reach a node that the panel does not know. No secret is asked for before the node is pinned. */

import {
  fingerprint,
  formatNodeAddress,
  hostKey,
  nodeAddress,
  nodeToken,
  sshAddress,
} from '@berth/contracts'
import { readHostKey } from '../../drivers/libvirt/index.ts'
import { readCertificate } from '../../drivers/proxmox/index.ts'
import { messageOf } from '../../errors.ts'
import { readPrivateKey } from '../../features/nodes/pasted-key.ts'
import type { Address, ProxmoxAccess, SshAccess } from '../../features/nodes/settings.ts'
import { StartupError } from '../../startup-error.ts'
import { DEFAULT_TIMING } from '../../timing.ts'
import { askerOn, type Terminal } from '../prompt.ts'
import { readNamedFile } from '../read-file.ts'
import type { CheckFlags } from './arguments.ts'
import { parsed } from './input.ts'

export async function proxmoxAccess(
  terminal: Terminal,
  address: string,
  flags: CheckFlags,
): Promise<ProxmoxAccess> {
  const { host: fqdn, port } = parsed('--proxmox', nodeAddress(), address)
  const tls_fingerprint = await certificatePin({ fqdn, port }, flags)
  const typed = flags.tokenFile
    ? String(await readNamedFile(flags.tokenFile))
    : terminal.env.BERTH_CHECK_TOKEN?.trim() ||
      (await askerOn(terminal)?.('API token (user@realm!name=secret): ', { hidden: true }))
  if (typed === undefined) {
    throw new StartupError("Give the node's API token in BERTH_CHECK_TOKEN, or with --token-file.")
  }
  const { id: token_id, secret } = parsed('The token', nodeToken(), typed)
  return { fqdn, port, cluster: '', token_id, secret, verify_tls: false, tls_fingerprint }
}

export async function certificatePin(
  { fqdn: host, port }: Address,
  flags: CheckFlags,
): Promise<string> {
  if (flags.fingerprint) return parsed('--fingerprint', fingerprint(), flags.fingerprint)
  const shown = await readCertificate(host, port, DEFAULT_TIMING.nodeRequest)
  throw new StartupError(
    `${formatNodeAddress({ host, port })} shows a certificate for ${shown.subject}, ` +
      `which ${shown.trusted ? 'a' : 'no'} trusted authority signed.\n` +
      'Compare its fingerprint with what "pvenode cert info" prints on the node, then add:\n' +
      `  --fingerprint ${shown.fingerprint}`,
  )
}

/** `names` are those of the two flags that gave the address and the host key. */
export async function sshAccess(
  { env }: Terminal,
  { address, pin, keyFile }: { address: string; pin?: string; keyFile?: string },
  names: { address: string; pin: string },
): Promise<SshAccess> {
  const { host, port, user } = parsed(names.address, sshAddress(), address)
  if (!pin) {
    const shown = await readHostKey(host, port, DEFAULT_TIMING.nodeRequest)
    throw new StartupError(
      `${formatNodeAddress({ host, port })} shows a host key of the type ${shown.type}.\n` +
        'Compare it with what "ssh-keygen -lf" prints there for /etc/ssh/ssh_host_*_key.pub, then add:\n' +
        `  ${names.pin} ${shown.fingerprint}`,
    )
  }
  const ssh_host_key = parsed(names.pin, hostKey(), pin)
  const key = keyFile ? String(await readNamedFile(keyFile)) : env.BERTH_CHECK_KEY
  if (!key) throw new StartupError('Give the private key with --key-file, or in BERTH_CHECK_KEY.')
  const login = { ssh_user: user ?? 'root', ssh_host_key, ssh_private_key: privateKeyIn(key) }
  return { driver: 'libvirt', via: 'ssh', fqdn: host, port, ...login }
}

function privateKeyIn(text: string): string {
  try {
    return readPrivateKey(text)
  } catch (error) {
    throw new StartupError(messageOf(error).replace(/^ssh_private_key/, 'The private key'))
  }
}
