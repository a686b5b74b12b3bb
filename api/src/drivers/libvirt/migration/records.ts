/** Each node of a move keeps a note of it, so that any process can finish it or take it back. */

import * as v from 'valibot'
import { isSameMarker, type MachineRef } from '../../driver.ts'
import { domainsIn, LIST_DOMAINS } from '../domains.ts'
import type { Host } from '../host.ts'
import { print, type Script, sh } from '../sh.ts'

const MOVES = '/var/lib/berth/moves'

const MoveRecord = v.object({
  marker: v.object({ installationId: v.string(), serverUuid: v.string(), vmid: v.number() }),
  /** What this node has no use for if the VM ends up on the other. Shared files are never listed. */
  files: v.array(v.string()),
  startsWithHost: v.boolean(),
  wasRunning: v.boolean(),
  /** When its run began, by Berth's clock. Null for a stopped VM. */
  startedAt: v.nullable(v.number()),
})
export type MoveRecord = v.InferOutput<typeof MoveRecord>

const Stored = v.pipe(v.string(), v.parseJson(), MoveRecord)

/** Null if the node has none for this server. */
export async function readRecord(host: Host, machine: MachineRef): Promise<MoveRecord | null> {
  const file = fileOf(machine.vmid)
  const stored = v.safeParse(Stored, await host.read(sh`[ ! -e ${file} ] || cat ${file}`))
  return stored.success && isSameMarker(stored.output.marker, machine.marker) ? stored.output : null
}

/** Those of moves that were never settled here, and whose VM is elsewhere. */
export async function leftoverFiles(host: Host): Promise<string[]> {
  const printed = await host.readAll({
    domains: LIST_DOMAINS,
    records: sh`[ ! -d ${MOVES} ] || find ${MOVES} -name '*.json' -exec cat {} \; -printf '\n'`,
  })
  const present = new Set(domainsIn(printed.domains).map(({ vmid }) => vmid))
  return printed.records.split('\n').flatMap((line) => {
    const stored = v.safeParse(Stored, line)
    return stored.success && !present.has(stored.output.marker.vmid) ? stored.output.files : []
  })
}

export function writeRecord(record: MoveRecord): Script {
  const file = fileOf(record.marker.vmid)
  return sh`
    mkdir -p ${MOVES}
    ${print(JSON.stringify(record))} >${file}
    sync ${file}`
}

export function removeRecord(vmid: number): Script {
  return sh`rm -f ${fileOf(vmid)}`
}

function fileOf(vmid: number): string {
  return `${MOVES}/${vmid}.json`
}
