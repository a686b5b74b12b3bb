import {
  cancelIsoDownload,
  createIso,
  deleteIso,
  getIso,
  listIsoFiles,
  listIsos,
  probeRemoteFile,
  queryRemoteFile,
  retryIsoDownload,
  updateIso,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { nodeRow } from '../nodes/store.ts'
import { cancelDownload, probeLink, retryDownload, startDownload } from './downloads.ts'
import { removeIso } from './removal.ts'
import { changeIso, registerIso, unregisteredFiles } from './rules.ts'
import { isoByKey, isosPage } from './store.ts'

export function isoRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listIsos, async (call) => isosPage(db, (await nodeRow(db, call.params.node)).id, call)),
    route(getIso, async ({ params }) => ({ data: await isoByKey(db, params) })),
    route(createIso, async ({ actor, params, body }) => {
      const add = (body.should_download ?? body.link !== null) ? startDownload : registerIso
      return { data: await add(services, actor, params.node, body) }
    }),
    route(updateIso, async ({ actor, params, body }) => ({
      data: await changeIso(db, actor, params, body),
    })),
    route(deleteIso, ({ actor, params, query }) =>
      removeIso(services, actor, params, { withFile: query.delete_file }),
    ),

    route(retryIsoDownload, async ({ actor, params }) => ({
      data: await retryDownload(db, actor, params),
    })),
    route(cancelIsoDownload, async ({ actor, params }) => ({
      data: await cancelDownload(db, actor, params),
    })),

    route(listIsoFiles, async ({ params }) => ({
      data: await unregisteredFiles(services, params.node),
    })),
    route(queryRemoteFile, async ({ params, query }) => ({
      data: await probeLink(services, params.node, query.link),
    })),
    route(probeRemoteFile, async ({ params, body }) => ({
      data: await probeLink(services, params.node, body.link),
    })),
  ]
}
