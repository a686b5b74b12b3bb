import { createHash, randomBytes } from 'node:crypto'
import { basename, dirname } from 'node:path/posix'
import querystring from 'node:querystring'
import type {
  Checksum,
  DownloadDriver,
  DownloadFailure,
  DownloadStatus,
  RemoteFile,
} from '../../downloads.ts'
import { DriverError, type TaskId } from '../../driver.ts'
import type { Disc } from '../../media.ts'
import type { Host } from '../host.ts'
import { fileOf } from '../media/discs.ts'
import { fail, quoted } from '../refusals.ts'
import { type Script, sh } from '../sh.ts'
import { findTask, folderOf, startTask, taskStatus } from '../tasks.ts'
import { curl, remoteFileIn, WITHOUT_LINKS } from './curl.ts'

const PART_PREFIX = '.berth-download-'
const CONNECT_SECONDS = 30
const STALL_SECONDS = 300
/** A part that nothing wrote to for so long was left when its node died. */
const ABANDONED_MINUTES = 120

const EXISTS = 'The storage has another file of this name.'
const MISMATCH = 'The file does not match its checksum.'

export function downloadDriver(host: Host): DownloadDriver {
  return {
    probe: (link) => probe(host, link),
    start: (link, disc, checksum) => start(host, link, disc, checksum),
    find: (disc, since) => findTask(host, 'download', subjectOf(disc), since),
    status: (task) => status(host, task),
    async remove(disc) {
      await host.write(sh`rm -f -- ${await fileOf(host, disc)}`)
    },
  }
}

/** A GET that is dropped after its headers, because signed links refuse a HEAD. */
async function probe(host: Host, link: string): Promise<RemoteFile> {
  const seconds = host.connection.deadlineMs / 2000
  const { headers, complaint } = await host.readAll({
    headers: sh`
      exec 3>&1
      said=$({ ${curl(link, sh`--max-time ${seconds}`)} |
        sed '/^HTTP\/[0-9.]* 2/,$ {/^\r\?$/q}' | tr -d '\0' >&3; } 2>&1)`,
    complaint: sh`printf %s "$said" | ${WITHOUT_LINKS}`,
  })
  const file = remoteFileIn(headers)
  if (!file) throw new DriverError('refused', quoted(complaint) || 'The server sent no file.')
  const inLink = basename(querystring.unescape(new URL(link).pathname))
  return { ...file, fileName: file.fileName ?? (inLink || null) }
}

async function start(
  host: Host,
  link: string,
  disc: Disc,
  checksum: Checksum | null,
): Promise<TaskId> {
  const file = await fileOf(host, disc)
  const folder = dirname(file)
  const part = `${folder}/${PART_PREFIX}${randomBytes(8).toString('hex')}`
  return startTask(host, {
    kind: 'download',
    subject: subjectOf(disc),
    title: `Downloading ${file}`,
    // A file that is there and matches is that of a try whose task was forgotten.
    run: sh`
      if [ -e ${file} ]; then
        ${checksum && sh`if ${matches(file, checksum)}; then exit 0; fi`}
        ${fail('refused', EXISTS)}
      fi
      find ${folder} -ignore_readdir_race -maxdepth 1 -name ${`${PART_PREFIX}*`} \
        -mmin ${`+${ABANDONED_MINUTES}`} -delete
      touch ${part}
      ln -s ${part} "$task/part"
      ${fetch(link, part)}
      ${checksum && sh`${matches(part, checksum)} || ${fail('refused', MISMATCH)}`}
      chmod 644 ${part}
      sync ${part}
      trap '' TERM
      mv -nT ${part} ${file} || [ -e ${file} ]
      [ ! -e ${part} ] || ${fail('refused', EXISTS)}`,
    undo: sh`rm -f ${part}`,
  })
}

/**
 * curl does not say why a write failed (its error 23), but another write does. The task's log may
 * be on the same full disk, so the part goes before the reason is written.
 */
function fetch(link: string, part: string): Script {
  const options = sh`--output ${part} --connect-timeout ${CONNECT_SECONDS} \
    --speed-limit 1 --speed-time ${STALL_SECONDS}`
  return sh`
    said=$({ { ${curl(link, options)} || echo "It ended with code $?." >&2; } |
      sed -Eun 's,^(HTTP/[0-9.]+ [0-9]+|content-length: *[0-9]+).*,\1,Ip' >"$task/headers"; } 2>&1)
    case $said in *'curl: (23)'*) said=$(head -c 16M /dev/zero 2>&1 >>${part} || true)$said;; esac
    [ -z "$said" ] || { rm -f ${part}; printf '%s\n' "$said" | ${WITHOUT_LINKS} >&2; exit 1; }
    tac "$task/headers" | grep -m1 ^HTTP/ | grep -q '^[^ ]* 2' ||
      { echo 'curl: The server sent no file.' >&2; exit 1; }`
}

function matches(file: string, { algorithm, digest }: Checksum): Script {
  return sh`[ "$(${`${algorithm}sum`} <${file})" = ${`${digest}  -`} ]`
}

async function status(host: Host, task: TaskId): Promise<DownloadStatus> {
  const ending = await taskStatus(host, task)
  if (ending.state === 'failed') {
    return { state: 'failed', failure: failureOf(ending.error), detail: ending.error.message }
  }
  if (ending.state !== 'running') return ending
  const { size, headers } = await host.readAll({
    size: sh`cd ${folderOf(task)}; stat -L -c %s part 2>/dev/null || true`,
    headers: sh`[ ! -e headers ] || cat headers`,
  })
  const totalBytes = remoteFileIn(headers)?.bytes ?? null
  return { state: 'running', receivedBytes: size ? Number(size) : (totalBytes ?? 0), totalBytes }
}

function failureOf({ fault, message }: DriverError): DownloadFailure {
  if (fault === 'storage_full') return 'storage_full'
  if (message === EXISTS) return 'file_exists'
  if (message === MISMATCH) return 'checksum_mismatch'
  return /curl: (?!\(23\)|not found)/.test(message) ? 'link_unreachable' : 'other'
}

function subjectOf({ storage, fileName }: Disc): string {
  return createHash('sha256').update(`${storage}/${fileName}`).digest('hex').slice(0, 32)
}
