import { INITIAL } from './0001-initial.ts'
import { SERVER_SETTINGS } from './0002-server-settings.ts'
import { ACCOUNT } from './0003-account.ts'
import { MAIL } from './0004-mail.ts'
import { CONSOLES } from './0005-consoles.ts'
import { BACKUPS } from './0006-backups.ts'
import { FIREWALL } from './0007-firewall.ts'
import { ISOS } from './0008-isos.ts'
import { USAGE } from './0009-usage.ts'
import { SERVERS } from './0010-servers.ts'
import { OPERATIONS } from './0011-operations.ts'
import { ADOPTION } from './0012-adoption.ts'
import { CLUSTERS } from './0013-clusters.ts'
import { MEDIA } from './0014-media.ts'
import { COTERMS } from './0015-coterms.ts'
import { IPAM } from './0016-ipam.ts'
import { PANEL } from './0017-panel.ts'
import { REMOTES } from './0018-remotes.ts'
import { IDEMPOTENCY } from './0019-idempotency.ts'
import { SIGN_ON } from './0020-sign-on.ts'
import { CUSTOMER_TOKENS } from './0021-customer-tokens.ts'
import { PLANS } from './0022-plans.ts'
import { WEBHOOKS } from './0023-webhooks.ts'
import { IMPORT } from './0024-import.ts'
import { FORMER_USAGE } from './0025-former-usage.ts'
import { LIBVIRT_NODES } from './0026-libvirt-nodes.ts'
import { MOVES } from './0027-moves.ts'
import { SAMPLES } from './0028-samples.ts'
import { DRIFT } from './0029-drift.ts'
import { RECOVERY } from './0030-recovery.ts'
import { STREAMS } from './0031-limits.ts'
import { PROCESSES } from './0032-processes.ts'
import { SCALE } from './0033-scale.ts'
import { EMAIL_CLAIMS } from './0034-email-claims.ts'

/** One statement to a call: the embedded database refuses more. */
function statements(script: string): string[] {
  return script.split(/;\n/).filter((statement) => statement.trim() !== '')
}

/** In PostgreSQL 15's dialect. A released migration is never edited: add another. */
export const MIGRATIONS: Record<string, string[]> = {
  '0001-initial': statements(INITIAL),
  '0002-server-settings': statements(SERVER_SETTINGS),
  '0003-account': statements(ACCOUNT),
  '0004-mail': statements(MAIL),
  '0005-consoles': statements(CONSOLES),
  '0006-backups': statements(BACKUPS),
  '0007-firewall': statements(FIREWALL),
  '0008-isos': statements(ISOS),
  '0009-usage': statements(USAGE),
  '0010-servers': statements(SERVERS),
  '0011-operations': statements(OPERATIONS),
  '0012-adoption': statements(ADOPTION),
  '0013-clusters': statements(CLUSTERS),
  '0014-media': statements(MEDIA),
  '0015-coterms': statements(COTERMS),
  '0016-ipam': statements(IPAM),
  '0017-panel': statements(PANEL),
  '0018-remotes': statements(REMOTES),
  '0019-idempotency': statements(IDEMPOTENCY),
  '0020-sign-on': statements(SIGN_ON),
  '0021-customer-tokens': statements(CUSTOMER_TOKENS),
  '0022-plans': statements(PLANS),
  '0023-webhooks': statements(WEBHOOKS),
  '0024-import': statements(IMPORT),
  '0025-former-usage': statements(FORMER_USAGE),
  '0026-libvirt-nodes': statements(LIBVIRT_NODES),
  '0027-moves': statements(MOVES),
  '0028-samples': statements(SAMPLES),
  '0029-drift': statements(DRIFT),
  '0030-recovery': statements(RECOVERY),
  '0031-limits': statements(STREAMS),
  '0032-processes': statements(PROCESSES),
  '0033-scale': SCALE,
  '0034-email-claims': statements(EMAIL_CLAIMS),
}
