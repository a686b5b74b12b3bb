import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { AccessState, preparedAccess } from './access-state.ts'
import { emptyFirewall, GuestFirewall } from './firewall-state.ts'
import { IsoFile, shippedIsos } from './iso-files.ts'
import { Archive } from './archives.ts'

const FILE_NAME = 'node.json'

const Snapshot = v.object({
  name: v.string(),
  takenAt: v.number(),
  config: v.record(v.string(), v.string()),
  files: v.record(v.string(), v.string()),
})

const Guest = v.object({
  vmid: v.number(),
  type: v.picklist(['qemu', 'lxc']),
  node: v.string(),
  status: v.picklist(['running', 'stopped', 'paused']),
  startedAt: v.number(),
  config: v.record(v.string(), v.string()),
  /** Counters set by hand during the run that began at `run`. In later runs they stay at zero. */
  traffic: v.optional(v.object({ run: v.number(), netin: v.number(), netout: v.number() })),
  /** When it last came from another member. */
  arrivedAt: v.optional(v.number()),
  /** Its starts, stops and moves then go through the HA manager. */
  haManaged: v.optional(v.boolean()),
  /** Changes that wait for the next start. Null removes the option. */
  pending: v.record(v.string(), v.nullable(v.string())),
  /** Stands for what is on the disk, by path. Backups and snapshots copy it. */
  files: v.optional(v.record(v.string(), v.string()), () => ({})),
  firewall: v.optional(GuestFirewall, emptyFirewall),
  /** Oldest first. */
  snapshots: v.optional(v.array(Snapshot), () => []),
})
export type Guest = v.InferOutput<typeof Guest>

const TaskType = v.picklist([
  'qmclone',
  'resize',
  'qmdestroy',
  'qmsnapshot',
  'qmrollback',
  'qmdelsnapshot',
  'vzdump',
  'qmrestore',
  'imgdel',
  'download',
  'qmstart',
  'qmreboot',
  'qmshutdown',
  'qmstop',
  'qmreset',
  'qmpause',
  'qmresume',
  'qmigrate',
  'hastart',
  'hastop',
  'hamigrate',
])
export type TaskType = v.InferOutput<typeof TaskType>

/** Plain data, so that a task outlives the process: its worker runs when `endsAt` has come. */
const Task = v.object({
  upid: v.string(),
  pid: v.number(),
  type: TaskType,
  vmid: v.number(),
  input: v.record(v.string(), v.string()),
  startedAt: v.number(),
  endsAt: v.number(),
  /** The exit status that the task is heading for, unless its work fails. */
  fate: v.string(),
  /** Null while it runs. */
  exitStatus: v.nullable(v.string()),
  log: v.optional(v.array(v.string()), () => []),
})
export type Task = v.InferOutput<typeof Task>

const Run = v.object({ vmid: v.number(), from: v.number(), to: v.number(), maxmem: v.number() })
export type Run = v.InferOutput<typeof Run>

const Certificate = v.object({ cert: v.string(), key: v.string() })

/** A cluster's members share it. */
const State = v.object({
  secret: v.string(),
  certificate: Certificate,
  /** Those of the other members, by name. */
  peerCertificates: v.optional(v.record(v.string(), Certificate), () => ({})),
  clusterFirewall: v.optional(v.boolean(), true),
  access: v.optional(AccessState, preparedAccess),
  guests: v.array(Guest),
  tasks: v.array(Task),
  isos: v.optional(v.array(IsoFile), shippedIsos),
  archives: v.optional(v.array(Archive), () => []),
  runs: v.optional(v.array(Run), () => []),
})
export type State = v.InferOutput<typeof State>

export function loadState(directory: string | null): State | null {
  if (directory === null) return null
  const file = join(directory, FILE_NAME)
  if (!existsSync(file)) return null
  try {
    return v.parse(State, JSON.parse(readFileSync(file, 'utf8')))
  } catch {
    throw new Error(`${file} is damaged. Remove it to start with a new simulated node.`)
  }
}

/** Synchronous and atomic: nothing is answered that a crash could take back. */
export function saveState(directory: string | null, state: State): void {
  if (directory === null) return
  const file = join(directory, FILE_NAME)
  mkdirSync(directory, { recursive: true })
  writeFileSync(`${file}.new`, JSON.stringify(state), { mode: 0o600, flush: true })
  renameSync(`${file}.new`, file)
}
