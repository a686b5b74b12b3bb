import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all, listEntries, one, page } from '../envelope.ts'
import {
  flag,
  id,
  LONGEST_NAME,
  matching,
  optional,
  orKept,
  text,
  uuid,
  withDefault,
} from '../fields.ts'
import { checksum, checksumAlgorithm, downloadLink } from '../fields/isos.ts'
import { message } from '../messages.ts'

export const ISO_FILE_NAME = /^[\w .+()~-]+\.iso$/i

const isoFailure = v.picklist([
  'cancelled',
  'checksum_mismatch',
  'file_exists',
  'link_unreachable',
  'node_unreachable',
  'storage_full',
  'timed_out',
  'other',
])
export type IsoFailure = v.InferOutput<typeof isoFailure>

const isoDownload = v.object({
  /** Bytes so far. */
  received: v.number(),
  is_stopping: v.boolean(),
  /** The node does not answer, so `received` may be out of date. */
  is_waiting_for_node: v.boolean(),
  failure: v.nullable(isoFailure),
  /** The node's own words. */
  detail: v.nullable(message()),
})
export type IsoDownload = v.InferOutput<typeof isoDownload>

const iso = v.object({
  uuid: v.string(),
  name: v.string(),
  file_name: v.string(),
  /** 0 until a download knows it. */
  size: v.number(),
  state: v.picklist(['downloading', 'failed', 'ready']),
  /** Null once it is ready. */
  download: v.nullable(isoDownload),
  /** The link without its login and query. Null for a file that Berth did not download. */
  source: v.nullable(v.string()),
  hidden: v.boolean(),
  /** How many servers have it mounted. */
  servers_count: v.number(),
  created_at: v.string(),
})
export type Iso = v.InferOutput<typeof iso>

const remoteFile = v.object({
  /** As it would be stored. */
  file_name: v.string(),
  size: v.nullable(v.number()),
  mime_type: v.nullable(v.string()),
})
export type RemoteFile = v.InferOutput<typeof remoteFile>

const isoFile = v.object({ file_name: v.string(), size: v.number() })
export type IsoFile = v.InferOutput<typeof isoFile>

const nodeParams = v.object({ node: id() })
const isoParams = v.object({ node: id(), iso: uuid() })

const editable = { name: text(LONGEST_NAME), hidden: orKept(flag()) }

export const listIsos = endpoint({
  id: 'admin.isos.list',
  summary: "List a node's ISOs",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/nodes/:node/isos',
  params: nodeParams,
  query: v.object({ ...listEntries('name', 'size'), 'filter[name]': optional(text()) }),
  response: page(iso),
  reads: ['iso', 'iso-download', 'server'],
})

export const getIso = endpoint({
  id: 'admin.isos.get',
  summary: 'Show an ISO',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/nodes/:node/isos/:iso',
  params: isoParams,
  response: one(iso),
  reads: ['iso', 'iso-download'],
})

export const createIso = endpoint({
  id: 'admin.isos.create',
  summary: 'Have the node download an ISO, or offer a file that is on its ISO storage',
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/nodes/:node/isos',
  params: nodeParams,
  body: v.object({
    ...editable,
    file_name: matching(
      ISO_FILE_NAME,
      'Must be a file name that ends in .iso, of letters, digits, spaces and . _ - + ~ ( ).',
    ),
    /** Left out, it is true if there is a link. */
    should_download: orKept(flag()),
    link: optional(downloadLink()),
    checksum: optional(checksum()),
    /** Left out, it follows from the checksum's length. */
    checksum_algorithm: optional(checksumAlgorithm()),
  }),
  response: one(iso),
  changes: ['iso'],
})

export const updateIso = endpoint({
  id: 'admin.isos.update',
  summary: 'Rename, hide or show an ISO',
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/nodes/:node/isos/:iso',
  params: isoParams,
  body: v.object(editable),
  response: one(iso),
  changes: ['iso'],
})

export const deleteIso = endpoint({
  id: 'admin.isos.delete',
  summary: 'Delete an ISO that is neither downloading nor mounted; its file only on request',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/nodes/:node/isos/:iso',
  params: isoParams,
  query: v.object({ delete_file: withDefault(flag(), false) }),
  changes: ['iso'],
})

export const retryIsoDownload = endpoint({
  id: 'admin.isos.retry',
  summary: "Try an ISO's failed download again",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/nodes/:node/isos/:iso/retry',
  params: isoParams,
  response: one(iso),
  changes: ['iso'],
})

export const cancelIsoDownload = endpoint({
  id: 'admin.isos.cancel',
  summary: "Stop an ISO's download",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/nodes/:node/isos/:iso/cancel',
  params: isoParams,
  response: one(iso),
  changes: ['iso'],
})

export const listIsoFiles = endpoint({
  id: 'admin.isos.files',
  summary: "List the files on a node's ISO storage that have not been added",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/nodes/:node/tools/iso-files',
  params: nodeParams,
  response: all(isoFile),
  reads: ['iso'],
})

export const queryRemoteFile = endpoint({
  id: 'admin.isos.queryRemoteFile',
  summary: 'Have the node look up the name and size of the file behind a link',
  access: 'admin',
  acts: true,
  method: 'GET',
  path: '/api/admin/nodes/:node/tools/query-remote-file',
  params: nodeParams,
  query: v.object({ link: downloadLink() }),
  response: one(remoteFile),
})

export const probeRemoteFile = endpoint({
  id: 'admin.isos.probeRemoteFile',
  summary: "Look up a link's file as the GET does, keeping the link out of a proxy's log",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/nodes/:node/tools/query-remote-file',
  params: nodeParams,
  body: v.object({ link: downloadLink() }),
  response: one(remoteFile),
})
