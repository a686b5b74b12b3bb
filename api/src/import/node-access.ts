/** How to reach a node: as Berth has it stored, or with what the operator gives. */

import { type Field, tokenId, tokenSecret, validate } from '@berth/contracts'
import type { Ask } from '../commands/prompt.ts'
import type { Certificate } from '../drivers/driver.ts'
import { readCertificate } from '../drivers/proxmox/index.ts'
import { type ProxmoxSettings, settingsOf } from '../features/nodes/settings.ts'
import { findNode } from '../features/nodes/store.ts'
import { DEFAULT_TIMING } from '../timing.ts'
import type { Access } from './access-file.ts'
import type { SourceNode } from './convoy/entities.ts'
import type { Hindrance } from './report.ts'
import type { Run } from './run.ts'

/** A stored secret goes only to the stored address, whatever Convoy says by now. */
export async function storedSettings(
  { db, installation }: Run,
  nodeId: number,
): Promise<ProxmoxSettings | null> {
  const node = await findNode(db, nodeId)
  const settings = node && settingsOf(installation.vault, node)
  return settings && settings.driver !== 'libvirt' ? settings : null
}

/** The certificate is settled first, so that no secret is asked for a host that is not trusted. */
export async function newSettings(
  run: Run,
  node: SourceNode,
  given: Access | undefined,
  ask: Ask | null,
): Promise<ProxmoxSettings | Hindrance> {
  const fqdn = node.fqdn.trim().toLowerCase()
  const certificate = await readCertificate(fqdn, node.port, DEFAULT_TIMING.nodeRequest)
  const access = given ?? (ask && (await askForAccess(run, node, certificate, ask)))
  const shown = `Its certificate's fingerprint is ${certificate.fingerprint}.`
  if (!access) {
    return {
      problem: `Convoy's API withholds its token. ${shown}`,
      fix: 'Give the token at the prompt on a terminal, or in the file of --nodes.',
    }
  }
  if (access.fingerprint === null && !certificate.trusted) {
    return {
      problem: `No authority vouches for it. ${shown}`,
      fix: 'Compare that with "pvenode cert info" on the node, and add it to the file as "fingerprint".',
    }
  }
  const { token_id, secret, fingerprint: tls_fingerprint } = access
  return { ...node, fqdn, token_id, secret, tls_fingerprint, verify_tls: tls_fingerprint === null }
}

async function askForAccess(
  run: Run,
  node: SourceNode,
  { trusted, fingerprint }: Certificate,
  ask: Ask,
): Promise<Access | null> {
  async function answer(question: string, field: Field<string>, hidden = false): Promise<string> {
    for (;;) {
      const typed = await ask(question, { hidden })
      const checked = validate(field, typed)
      if (checked.ok || typed.trim() === '') return checked.ok ? checked.value : ''
      run.say(`  ${Object.values(checked.errors).flat().join(' ')}`)
    }
  }

  run.say(`Node ${node.name}, at ${node.fqdn} port ${node.port}. An empty answer leaves it out.`)
  if (!trusted) {
    run.say(`  No authority vouches for its certificate. Compare with "pvenode cert info":`)
    run.say(`  ${fingerprint}`)
    if (!/^y(es)?$/i.test((await ask('  Trust it? [y/N] ')).trim())) return null
  }
  const token_id = await answer('  Token id (user@realm!name): ', tokenId())
  const secret = token_id && (await answer('  Secret: ', tokenSecret(), true))
  return secret ? { token_id, secret, fingerprint: trusted ? null : fingerprint } : null
}
