/** The schema as queries see it. Sizes are bytes; a `sealed_` column is encrypted. */

import type { Firewall, Iso, Operation, Server, ServerStatus, Template } from '@berth/contracts'
import type { Generated, GeneratedAlways } from 'kysely'
import type { Power } from '../drivers/driver.ts'
import type { NodeTask } from '../jobs/node-tasks.ts'
import type { ApiTokenTable } from './token-table.ts'
import type { IdempotencyKeyTable } from './idempotency-table.ts'
import type { OperationTaskTable } from './operation-task-table.ts'
import type { AdoptionColumns } from './adoption-columns.ts'
import type { SignOnLinkTable } from './sign-on-table.ts'
import type { LibvirtNodeColumns, PreparedKeyTable } from './libvirt-tables.ts'
import type { MaintenanceTable, MoveColumns, StuckServerTable } from './move-tables.ts'
import type { FindingTable, InspectionTable } from './drift-tables.ts'
import type { HeldNodeTable, RecoveryTable } from './recovery-tables.ts'
import type { ProcessTable } from './process-table.ts'
import type { PlanTable } from './plan-table.ts'
import type { ImportedRecordTable, ImportSourceTable } from './import-tables.ts'
import type { SnapshotTable } from './snapshot-table.ts'
import type { AuthenticatorTable, SignInChallengeTable, SshKeyTable } from './account-tables.ts'
import type { BackupScheduleTable, BackupTable } from './backup-tables.ts'
import type { IsoDownloadTable } from './iso-download-table.ts'
import type { OutboxTable, PasswordLinkTable } from './mail-tables.ts'
import type {
  ServerAverageTable,
  ServerHistoryTable,
  ServerTotalsTable,
  UsageColumns,
} from './usage-tables.ts'
import type { ConsolePassTable, CotermTable } from './coterm-tables.ts'
import type { LoadErrorTable, PreviewTable } from './remote-tables.ts'
import type { WebhookAttemptTable, WebhookDeliveryTable, WebhookTable } from './webhook-tables.ts'
import type { ConsoleTable } from './console-table.ts'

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
  load_errors: LoadErrorTable
  previews: PreviewTable
  webhooks: WebhookTable
  webhook_deliveries: WebhookDeliveryTable
  webhook_attempts: WebhookAttemptTable
}

export interface UserTable {
  id: Generated<number>
  uuid: Generated<string>
  name: string
  email: string
  /** The e-mail as it is matched. Folded in JavaScript, so the database's locale has no say. */
  email_key: string
  email_verified_at: Date | null
  /** Null until an invited user chooses one. */
  password_hash: string | null
  root_admin: boolean
  /** Null follows the browser. */
  locale: string | null
  created_at: Generated<Date>
  updated_at: Generated<Date>
}

interface SessionTable {
  id: Generated<number>
  token_hash: string
  user_id: number
  ip: string
  user_agent: string | null
  created_at: Generated<Date>
  last_active_at: Generated<Date>
  /** When a billing system last vouched for this browser's user, by single sign-on. */
  signed_on_at: Date | null
}

interface ClusterTable {
  id: Generated<number>
  /** As the driver tells clusters apart. With the name, null for a lone node. */
  key: string | null
  name: string | null
  /** Every VMID in the last survey, Berth's or not. */
  seen_vmids: Generated<number[]>
}

export interface NodeTable extends LibvirtNodeColumns {
  id: Generated<number>
  location_id: number
  cluster_id: number
  name: string
  name_in_cluster: string
  /** The members' names when the node was last placed in its cluster; null until it is. */
  cluster_members: string[] | null
  fqdn: string
  port: number
  verify_tls: boolean
  tls_fingerprint: string | null
  token_id: string | null
  /** The token's secret, or the private key for SSH. */
  sealed_secret: string | null
  memory: number
  memory_overallocate: number
  disk: number
  disk_overallocate: number
  vm_storage: string
  backup_storage: string
  iso_storage: string
  network: string
  coterm_id: number | null
  simulated: Generated<boolean>
}

interface NodeHealthTable {
  node_id: number
  online: boolean
  problem: string | null
  version: string | null
  cores: number | null
  cpu_used: number | null
  memory_used: number | null
  last_seen_at: Date | null
  down_since: Date | null
  /** Whether webhooks have been told of the current outage. */
  outage_reported: Generated<boolean>
}

export interface TemplateGroupTable {
  id: Generated<number>
  uuid: Generated<string>
  node_id: number
  name: string
  hidden: Generated<boolean>
  position: number
}

export interface TemplateTable {
  id: Generated<number>
  uuid: Generated<string>
  group_id: number
  name: string
  vmid: number
  os_family: Generated<Template['os_family']>
  login_user: string | null
  /** The image's size when it was registered: the least that a server can have. */
  disk: number
  hidden: Generated<boolean>
  position: number
}

export interface IsoTable {
  id: Generated<number>
  uuid: Generated<string>
  node_id: number
  name: string
  /** Its own, so that it is still found after the node's ISO storage changes. */
  storage: string
  file_name: string
  size: number
  state: Generated<Iso['state']>
  /** Where Berth had it downloaded from, without the link's login and query. */
  source: string | null
  /** Its file is being removed, so until then it cannot be mounted. */
  withdrawn_until: Date | null
  hidden: Generated<boolean>
  created_at: Generated<Date>
}

export interface ServerTable extends UsageColumns, AdoptionColumns, MoveColumns {
  id: Generated<number>
  uuid: string
  uuid_short: GeneratedAlways<string>
  user_id: number
  node_id: number
  cluster_id: number
  vmid: number
  vmid_is_automatic: boolean
  /** The plan that it was last given. Its limits are its own. */
  plan_id: number | null
  name: string
  hostname: string
  description: string | null
  /** The operation in progress or failed. */
  operation_status: Exclude<ServerStatus, 'suspended'>
  /** Why the operation that last changed that status failed. Later ones may have run since. */
  status_reason: string | null
  suspended_at: Date | null
  /** For display and filters. Access checks read the two columns that it is made from. */
  status: GeneratedAlways<ServerStatus>
  cpu: number
  memory: number
  disk: number
  snapshot_limit: number | null
  backup_limit: number | null
  bandwidth_limit: number | null
  bandwidth_used: Generated<number>
  mac_address: string | null
  ssh_keys: string[]
  /** Null leaves the template's. */
  nameservers: string[] | null
  iso_ids: Generated<number[]>
  /** The driver's device ids. Null until they have been read from a new VM. */
  boot_order: string[] | null
  /** The ids of the disks that came with its template. The first has the size `disk`. */
  disks: Generated<string[]>
  image: Server['image']
  firewall: Generated<Firewall>
  /** The aspects in which the VM may differ from this row. */
  stale_aspects: Generated<string[]>
  /** The VLANs that its pools gave it earlier, which a backup or a snapshot may bring back. */
  former_vlans: Generated<number[]>
  sync_failed_at: Date | null
  /** Puts off a sync that nobody waits for. Any further change ends the delay. */
  sync_after: Date | null
  /** `requested` from before a clone is sent, `made` once it is known to have given a VM. */
  machine: Generated<'none' | 'requested' | 'made'>
  /** The last write to the node, until it is known to have ended. It outlives its operation. */
  node_task: NodeTask | null
  created_at: Generated<Date>
}

interface ServerReadingTable {
  server_id: number
  /** Null while unknown. */
  power: Power | null
  cpu_used: Generated<number>
  memory_used: Generated<number>
  memory_total: Generated<number>
  uptime: Generated<number>
  /** When the VM was last read directly. */
  read_at: Generated<Date>
  /** Until then someone is looking, so the watcher reads this VM on every round. */
  restart_required_since: Date | null
  watched_until: Generated<Date>
}

export interface OperationTable {
  id: Generated<number>
  server_id: number
  kind: Operation['kind']
  input: unknown
  sealed_secret: string | null
  /** A user's name at the time; null for Berth itself. */
  started_by: string | null
  /** The name of the admin who asked for it to stop. It may have been too late. */
  cancelled_by: string | null
  state: Generated<Operation['state']>
  steps: string[]
  /** Index of the step being run or undone. */
  position: Generated<number>
  failed_position: number | null
  failure: string | null
  detail: string | null
  /** The lease: only the worker that took this turn may write, and raising it fences that one out. */
  turn: Generated<number>
  turn_taken: Generated<boolean>
  turn_expires_at: Date
  waiting_since: Date | null
  stalled_since: Date | null
  deadline_at: Date
  created_at: Generated<Date>
  finished_at: Date | null
}

export interface AddressTable {
  id: Generated<number>
  pool_id: number
  address: string
  prefix: number
  gateway: string
  span: GeneratedAlways<string>
  mac_address: string | null
  reserved_note: string | null
  server_id: number | null
  /** The server's node, repeated so that a foreign key can require the pool to be attached to it. */
  node_id: number | null
  /** Order among the server's addresses. */
  position: number | null
  /** The server that lost it, until its node confirms a filter without it. */
  releasing_from: number | null
  /** The old value of an edited address, which is deleted once it has been released. */
  is_retired: Generated<boolean>
}

interface ActivityTable {
  id: Generated<number>
  event: string
  summary: string
  outcome: 'success' | 'failure'
  actor_id: number | null
  actor_name: string | null
  /** The API token that the actor used. */
  token_name: string | null
  ip: string | null
  /** Whose account or server it concerns. */
  user_id: number | null
  server_id: number | null
  server_name: string | null
  created_at: Generated<Date>
}
