import { join } from 'node:path'
import fastifyStatic from '@fastify/static'
import type { FastifyInstance } from 'fastify'
import type { FrontEnd } from './front-end.ts'

interface RemoteFile {
  Params: { name: string; version: string; '*': string }
}

/** Every address here holds a content hash or a version, so browsers may keep the file for good. */
export async function registerStaticFiles(app: FastifyInstance, frontEnd: FrontEnd): Promise<void> {
  await app.register(fastifyStatic, {
    serve: false,
    preCompressed: true,
    immutable: true,
    maxAge: '365d',
  })

  app.get<{ Params: { '*': string } }>('/assets/*', async (request, reply) => {
    const file = `assets/${request.params['*']}`
    const host = await frontEnd.host()
    if (!host || !Object.hasOwn(host.manifest.files, file)) return reply.callNotFound()
    return reply.sendFile(file, frontEnd.hostFolder)
  })

  app.get<RemoteFile>('/remotes/:name/:version/*', async (request, reply) => {
    const { name, version, '*': file } = request.params
    const remote = await frontEnd.releases.find({ name, version })
    if (!remote || !Object.hasOwn(remote.manifest.files, file)) return reply.callNotFound()
    return reply.sendFile(file, join(remote.bucket.address, remote.prefix))
  })
}
