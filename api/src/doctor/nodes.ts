import { LATE, withPatience } from '@berth/deploy'
import pMap from 'p-map'
import type { Config } from '../config.ts'
import type { Database } from '../database/database.ts'
import { DriverError, type DriverFault } from '../drivers/driver.ts'
import { readCertificate } from '../drivers/proxmox/index.ts'
import { DAY } from '../durations.ts'
import { messageOf } from '../errors.ts'
import { settingsOf, withDriver } from '../features/nodes/settings.ts'
import type { NodeRow } from '../features/nodes/store.ts'
import type { Vault } from '../installation/vault.ts'
import { fail, type Finding, orElse, skip, tooSlow, type Verdict, warn } from './finding.ts'

const NODES_AT_ONCE = 32
const EXPIRY_WARNING_MS = 14 * DAY

const REACH_IT = 'Check that it is up, and that this machine can reach its port.'
const FIXES: Partial<Record<DriverFault, string>> = {
  unreachable: REACH_IT,
  certificate: "If you changed it yourself, accept the new one in the node's settings.",
  denied: "Give Berth a working token or key in the node's settings.",
}

export function nodeRows(db: Database): Promise<NodeRow[]> {
  return db.query.selectFrom('nodes').selectAll().orderBy('id').execute()
}

export async function checkNodes(
  nodes: NodeRow[],
  vault: Vault,
  config: Config,
  patienceMs: number,
): Promise<Finding[]> {
  if (nodes.length === 0) return [{ check: 'nodes', ...skip('There are none.') }]
  async function examine(node: NodeRow): Promise<Finding[]> {
    const verdicts = await checkNode(node, vault, config, patienceMs).catch((error: unknown) => [
      fail(messageOf(error), error instanceof DriverError ? FIXES[error.fault] : null),
    ])
    return verdicts.map((verdict) => ({ check: `node ${node.name}`, ...verdict }))
  }
  return (await pMap(nodes, examine, { concurrency: NODES_AT_ONCE })).flat()
}

/** With a driver of its own, since the panel's would pin a certificate at first contact. */
async function checkNode(
  node: NodeRow,
  vault: Vault,
  { libvirtShell }: Config,
  deadlineMs: number,
): Promise<Verdict[]> {
  if (node.driver === 'proxmox' && !node.verify_tls && node.tls_fingerprint === null) {
    const { fingerprint } = await readCertificate(node.fqdn, node.port, deadlineMs)
    const message = `Its certificate, ${fingerprint}, is not pinned yet, so the token was not sent.`
    return [warn(message, 'The panel pins it at first contact.')]
  }
  return withDriver(settingsOf(vault, node), { deadlineMs, libvirtShell }, async (driver) => {
    const asking = Promise.all([driver.report(), expiryOf(node, deadlineMs)])
    const answers = await withPatience(deadlineMs, asking)
    if (answers === LATE) return [fail(tooSlow(deadlineMs), REACH_IT)]
    const [{ version, simulated, problems, warnings }, expiry] = answers
    return orElse(
      [...problems.map((each) => fail(each)), ...warnings.map((each) => warn(each)), expiry],
      `It answers, with version ${version}${simulated ? ' (simulated)' : ''}.`,
    )
  })
}

/** A pinned certificate is accepted whatever its dates. */
async function expiryOf(node: NodeRow, deadlineMs: number): Promise<Verdict | false> {
  if (!node.verify_tls) return false
  const { expiresAt } = await readCertificate(node.fqdn, node.port, deadlineMs)
  return (
    expiresAt !== null &&
    expiresAt.getTime() - Date.now() < EXPIRY_WARNING_MS &&
    warn(`Its certificate expires at ${expiresAt.toISOString()}.`, 'Renew it on the node.')
  )
}
