/** Compares what a client was told with what the database and the node's own record show. */

import type { SimulatedMachine } from '../simulator/operator.ts'
import type { Task, TaskType } from '../simulator/state.ts'
import type { Action, Request } from './actions.ts'
import type { ServerRecord } from './records.ts'

/** Where the guest keeps its data. */
export const DATA_FILE = '/srv/data'

/** Those that would do harm twice. Growing a disk to its size, or removing an archive, would not. */
const COUNTED: readonly TaskType[] = [
  'qmclone',
  'qmdestroy',
  'qmstart',
  'qmstop',
  'qmshutdown',
  'qmreboot',
  'qmreset',
  'vzdump',
  'qmrestore',
  'qmsnapshot',
  'qmrollback',
  'qmdelsnapshot',
  'qmigrate',
]

/** What an operation that failed may run to clean up. */
const UNDOS: Partial<Record<string, TaskType[]>> = {
  install: ['qmstop', 'qmdestroy'],
  reinstall: ['qmstop', 'qmdestroy'],
  snapshot: ['qmdelsnapshot'],
}

export type Answer = 'accepted' | 'refused' | 'unanswered'

/** One line of the client's ledger. */
export interface Entry extends Pick<Request, 'stores' | 'disk'> {
  action: Action
  answer: Answer
}

/** One or two requests about a server, and all that happened to it until it was at rest again. */
export interface Round {
  ledger: Entry[]
  /** What was on the disk before. */
  disk: string | null
  operations: ServerRecord['operations']
  tasks: Task[]
  /** Undefined once they are gone. */
  server: ServerRecord | undefined
  vm: SimulatedMachine | undefined
}

export function audit(round: Round): string[] {
  const { server } = round
  const outcome = server
    ? [lostOperations(round), lostSettings(round, server), wrongState(round, server)]
    : [deletion(round)]
  return [...outcome, surplusTasks(round)].flat()
}

function entries({ ledger }: Round, ...answers: Answer[]): Entry[] {
  return ledger.filter(({ answer }) => answers.includes(answer))
}

/** The operation of an entry, unless the round has several of its kind. */
function operationOf({ operations }: Round, { action }: Entry): Round['operations'][0] | undefined {
  const [only, another] = operations.filter(({ kind }) => kind === action.kind)
  return another ? undefined : only
}

function timesRun({ tasks }: Round, type: TaskType): number {
  return tasks.filter((task) => task.type === type && (task.exitStatus ?? 'OK') === 'OK').length
}

function lostOperations(round: Round): string[] {
  const { ledger, operations } = round
  const kinds = [...ledger.map(({ action }) => action.kind), ...operations.map(({ kind }) => kind)]
  // A force stop during a move is noted, and done afterwards without an operation of its own.
  const isPutOff = ({ action }: Entry): boolean =>
    action.name === 'kill' && kinds.includes('migrate')

  const miscounted = [...new Set(kinds)].flatMap((kind) => {
    if (kind === undefined || kind === 'edit' || kind === 'sync') return []
    const possible = entries(round, 'accepted', 'unanswered').filter((e) => e.action.kind === kind)
    const certain = possible.filter((entry) => entry.answer === 'accepted' && !isPutOff(entry))
    const found = operations.filter((operation) => operation.kind === kind).length
    if (found < certain.length) return `lost an accepted ${kind}`
    return found > possible.length ? `ran ${found} ${kind} for ${possible.length} requests` : []
  })
  const hollow = entries(round, 'accepted').flatMap((entry) => {
    const { name, must } = entry.action
    const isHollow =
      must && operationOf(round, entry)?.state === 'succeeded' && !timesRun(round, must)
    return isHollow ? `says that its ${name} succeeded, but the node ran no ${must}` : []
  })
  return [...miscounted, ...hollow]
}

function surplusTasks(round: Round): string[] {
  const failures = round.operations.filter(({ state }) => state !== 'succeeded')
  const allowed = [
    ...entries(round, 'accepted', 'unanswered').map(({ action }) => [
      action.must,
      action.may ?? [],
    ]),
    ...failures.map(({ kind }) => UNDOS[kind] ?? []),
  ].flat(2)
  return COUNTED.flatMap((type) => {
    const most = allowed.filter((each) => each === type).length
    const run = timesRun(round, type)
    return run > most ? `had ${run} ${type} on its node, where ${most} were asked for` : []
  })
}

function lostSettings(round: Round, server: ServerRecord): string[] {
  const stored = { ...server, isSuspended: server.suspended_at !== null }
  const promised: Partial<Record<string, unknown>> = {}
  for (const { answer, stores = {} } of entries(round, 'accepted', 'unanswered')) {
    for (const [field, value] of Object.entries(stores)) {
      promised[field] = answer === 'accepted' ? value : undefined
    }
  }
  return Object.entries(stored)
    .filter(([field, value]) => promised[field] !== undefined && promised[field] !== value)
    .map(([field]) => `lost the accepted change of its ${field}`)
}

function wrongState(round: Round, server: ServerRecord): string[] {
  const { vm, ledger } = round
  if (server.status?.endsWith('_failed')) return []
  if (server.operation_status !== null) return [`is stuck in the status ${server.status}`]
  if (!vm) return ['has no VM']

  const [first, second] = ledger
  const isDone = first && !second && operationOf(round, first)?.state === 'succeeded'
  const power = server.suspended_at ? 'stopped' : isDone ? first.action.leaves : undefined
  const { cores, name } = { ...vm.config, ...vm.pending }
  const disk = vm.files[DATA_FILE] ?? null
  return [
    power && vm.status !== power && `should be ${power}, but is ${vm.status}`,
    Number(cores) !== server.cpu && `should have ${server.cpu} cores, but has ${cores}`,
    name !== server.hostname && `should be named ${server.hostname}, but is ${name}`,
    disk !== expectedDisk(round) && `should hold ${expectedDisk(round)}, but holds ${disk}`,
  ].filter((problem) => typeof problem === 'string')
}

/** For a usable server. A restore or a reinstall that failed and left it so has changed nothing. */
function expectedDisk(round: Round): string | null {
  const replacing = round.ledger.find(({ disk }) => disk !== undefined)
  const isReplaced = replacing && operationOf(round, replacing)?.state === 'succeeded'
  return isReplaced ? (replacing.disk ?? null) : round.disk
}

function deletion(round: Round): string[] {
  const wasAsked = entries(round, 'accepted', 'unanswered').some((e) => e.action.kind === 'delete')
  if (!wasAsked) return ['is gone, though nobody deleted it']
  return round.vm ? ['was deleted, but its VM is still there'] : []
}
