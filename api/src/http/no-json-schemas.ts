import type { FastifyServerOptions } from 'fastify'

function refuse(): never {
  throw new Error('Routes are checked by their contracts, and take no JSON schema.')
}

/** Spares each start loading Fastify's two schema compilers, which no route uses. */
export const NO_JSON_SCHEMAS: FastifyServerOptions['schemaController'] = {
  compilersFactory: { buildValidator: () => refuse, buildSerializer: () => refuse },
}
