/** The admin's view of releases. Faults and problems are English, as the command prints them. */

import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all, one } from '../envelope.ts'
import { plainText, text } from '../fields.ts'

const remoteSchema = v.object({
  name: v.string(),
  /** What everyone gets. Null for a remote that this session alone has, as a preview. */
  version: v.nullable(v.string()),
  /** `bundled`, `pinned` or `development`. */
  source: v.nullable(v.string()),
  /** The checks that it fails. With any, it is refused. */
  problems: v.array(v.string()),
  /** What this session gets instead. */
  preview: v.nullable(v.object({ version: v.string(), problems: v.array(v.string()) })),
  /** How many failures browsers have reported of `version`. */
  reports: v.number(),
})
export type ServedRemote = v.InferOutput<typeof remoteSchema>

const revisionSchema = v.object({
  revision: v.number(),
  /** Null, like `by` and `why`, for an edit of the file itself. */
  at: v.nullable(v.string()),
  by: v.nullable(v.string()),
  why: v.nullable(v.string()),
  /** The command that made it, such as `pin` or `rollback`. */
  action: v.string(),
  /** Null where it stayed as it was. */
  previews: v.nullable(v.boolean()),
  /** Each side is a version, or null for no pin. */
  changes: v.array(
    v.object({ remote: v.string(), from: v.nullable(v.string()), to: v.nullable(v.string()) }),
  ),
})
export type Revision = v.InferOutput<typeof revisionSchema>

const overviewSchema = v.object({
  /** Null where the panel follows the bundled remotes. */
  environment: v.nullable(
    v.object({ name: v.string(), revision: v.number(), previews: v.boolean() }),
  ),
  /** Why the last good pins are kept. */
  fault: v.nullable(v.string()),
  remotes: v.array(remoteSchema),
  /** The last 50 revisions or more, newest first. */
  history: v.array(revisionSchema),
})
export type RemotesOverview = v.InferOutput<typeof overviewSchema>

const publishedSchema = v.object({
  remote: v.string(),
  version: v.string(),
  published_at: v.string(),
})
export type PublishedVersion = v.InferOutput<typeof publishedSchema>

const loadErrorSchema = v.object({
  id: v.number(),
  version: v.string(),
  kind: v.string(),
  /** A browser's words: show them as text, and do not trust them. */
  message: v.string(),
  count: v.number(),
  /** Of the latest report. */
  route: v.nullable(v.string()),
  browser: v.nullable(v.string()),
  first_seen_at: v.string(),
  last_seen_at: v.string(),
})
export type LoadError = v.InferOutput<typeof loadErrorSchema>

const params = v.object({ remote: text(40) })

export const getRemotes = endpoint({
  id: 'admin.remotes.get',
  summary: 'Read the environment, the remotes that it serves, and its history',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/remotes',
  response: one(overviewSchema),
  reads: ['release', 'remote'],
})

export const listPublishedVersions = endpoint({
  id: 'admin.remotes.versions',
  summary: "List the store's versions, newest first, or say why it cannot be read",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/remote-versions',
  response: v.object({ data: v.array(publishedSchema), fault: v.nullable(v.string()) }),
  reads: ['release'],
})

export const listLoadErrors = endpoint({
  id: 'admin.remotes.errors.list',
  summary: 'List the failures of a remote that browsers reported, latest first',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/remotes/:remote/errors',
  params,
  response: all(loadErrorSchema),
  reads: ['remote'],
})

export const clearLoadErrors = endpoint({
  id: 'admin.remotes.errors.clear',
  summary: "Forget a remote's reported failures",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/remotes/:remote/errors/clear',
  params,
  response: one(v.object({ cleared: v.number() })),
  changes: ['remote'],
})

export const startPreview = endpoint({
  id: 'admin.remotes.preview',
  summary: 'Give this session a published version in place of the pinned one',
  access: 'admin',
  sessionOnly: true,
  method: 'PUT',
  path: '/api/admin/remotes/:remote/preview',
  params,
  body: v.object({ version: plainText(100) }),
})
