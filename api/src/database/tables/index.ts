/** The schema as queries see it. Sizes are bytes; a `sealed_` column is encrypted. */

import type { Generated } from 'kysely'
import type { RowCountTable } from '../row-counts.ts'
import type { ActivityTable } from './activity.ts'
import type { AddressTable } from './addresses.ts'
import type { BackupScheduleTable, BackupTable, SnapshotTable } from './backups.ts'
import type { ConsolePassTable, ConsoleTable, CotermTable } from './consoles.ts'
import type { FindingTable, InspectionTable } from './drift.ts'
import type { ImportSourceTable, ImportedRecordTable } from './import.ts'
import type { IsoDownloadTable, IsoTable } from './isos.ts'
import type { OutboxTable, PasswordLinkTable } from './mail.ts'
import type { MaintenanceTable, StuckServerTable } from './moves.ts'
import type { ClusterTable, NodeHealthTable, NodeTable, PreparedKeyTable } from './nodes.ts'
import type { OperationTable, OperationTaskTable } from './operations.ts'
import type { PlanTable } from './plans.ts'
import type { ProcessTable } from './processes.ts'
import type { HeldNodeTable, RecoveryTable } from './recovery.ts'
import type { LoadErrorTable, PreviewTable } from './remotes.ts'
import type { ServerReadingTable, ServerTable } from './servers.ts'
import type { TemplateGroupTable, TemplateTable } from './templates.ts'
import type { ApiTokenTable, IdempotencyKeyTable } from './tokens.ts'
import type { ServerAverageTable, ServerHistoryTable, ServerTotalsTable } from './usage.ts'
import type {
  AuthenticatorTable,
  SessionTable,
  SignInChallengeTable,
  SignOnLinkTable,
  SshKeyTable,
  UserTable,
} from './users.ts'
import type { WebhookAttemptTable, WebhookDeliveryTable, WebhookTable } from './webhooks.ts'

export interface Tables {
  installation: { id: string; key_check: string }
  processes: ProcessTable
  settings: { key: string; value: unknown }
  users: UserTable
  sessions: SessionTable
  api_tokens: ApiTokenTable
  api_token_servers: { token_id: number; server_id: number }
  ssh_keys: SshKeyTable
  authenticators: AuthenticatorTable
  recovery_codes: { user_id: number; code_hash: string }
  sign_in_challenges: SignInChallengeTable
  sign_on_links: SignOnLinkTable
  outbox: OutboxTable
  password_links: PasswordLinkTable
  idempotency_keys: IdempotencyKeyTable
  rate_limits: { key: string; points: number; expire: number | null }
  event_streams: { id: Generated<string>; user_id: number; expires_at: Date }
  locations: { id: Generated<number>; short_code: string; description: string | null }
  clusters: ClusterTable
  cluster_watchers: { cluster_id: number; holder: string; expires_at: Date }
  claimed_vmids: { vmid: number; automatic: boolean }
  nodes: NodeTable
  node_health: NodeHealthTable
  prepared_keys: PreparedKeyTable
  maintenances: MaintenanceTable
  stuck_servers: StuckServerTable
  inspections: InspectionTable
  findings: FindingTable
  recovery: RecoveryTable
  held_nodes: HeldNodeTable
  template_groups: TemplateGroupTable
  templates: TemplateTable
  import_source: ImportSourceTable
  imported_records: ImportedRecordTable
  isos: IsoTable
  iso_downloads: IsoDownloadTable
  plans: PlanTable
  servers: ServerTable
  snapshots: SnapshotTable
  server_histories: ServerHistoryTable
  server_totals: ServerTotalsTable
  server_averages: ServerAverageTable
  consoles: ConsoleTable
  console_passes: ConsolePassTable
  coterms: CotermTable
  server_readings: ServerReadingTable
  operations: OperationTable
  operation_tasks: OperationTaskTable
  backups: BackupTable
  backup_schedules: BackupScheduleTable
  address_pools: { id: Generated<number>; name: string; vlan: number | null }
  address_pool_nodes: { pool_id: number; node_id: number }
  addresses: AddressTable
  activity: ActivityTable
  row_counts: RowCountTable
  load_errors: LoadErrorTable
  previews: PreviewTable
  webhooks: WebhookTable
  webhook_deliveries: WebhookDeliveryTable
  webhook_attempts: WebhookAttemptTable
}
