import { type ErrorReply, translateErrors } from '@berth/contracts'
import { errorCodes, type FastifyReply, type FastifyRequest } from 'fastify'
import { DatabaseUnavailable } from '../database/outage.ts'
import { DriverError } from '../drivers/driver.ts'
import { noteRefusal } from '../limits.ts'
import { translatorFor } from '../translations.ts'
import {
  databaseUnavailable,
  internalError,
  invalidFields,
  nodeUnavailable,
  Refusal,
} from './refusals.ts'
import { inBinaryUnits } from './wording.ts'

export const NODE_UNREACHABLE = "This server's node cannot be reached. Please try again shortly."

/** Every failure leaves as JSON with a `message`. */
export function handleError(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = asRefusal(error, request)
  if (refusal) {
    void reply.code(refusal.status).headers(refusal.headers).send(translated(refusal.body, request))
    return
  }
  request.log.error({ err: error }, 'request failed')
  void reply.code(500).send(translated(internalError(request.id), request))
}

function translated(body: ErrorReply, request: FastifyRequest): ErrorReply {
  const translate = translatorFor(request)
  if (!translate) return body
  if (!body.errors) return { ...body, message: translate(body.message) }
  return { ...invalidFields(translateErrors(body.errors, translate)).body, code: body.code }
}

function asRefusal(error: unknown, request: FastifyRequest): Refusal | null {
  if (error instanceof Refusal) return error
  if (error instanceof DatabaseUnavailable) {
    request.log.warn({ err: error }, 'request failed')
    return databaseUnavailable()
  }
  if (error instanceof DriverError) {
    return nodeUnavailable(request.actor?.user.root_admin ? error.message : NODE_UNREACHABLE)
  }
  if (error instanceof Error && 'statusCode' in error) {
    const status = Number(error.statusCode)
    if (status === 413) noteRefusal('body')
    const message = inOwnWords(error, status, request) ?? error.message
    if (status >= 400 && status < 500) return new Refusal(status, { message, code: 'bad_request' })
  }
  return null
}

function inOwnWords(error: Error, status: number, request: FastifyRequest): string | null {
  // The router's words repeat the address, with any token in its query.
  if (error instanceof errorCodes.FST_ERR_BAD_URL) return 'The address is not a valid URL.'
  if (status === 415) return 'The body must be JSON, sent with Content-Type: application/json.'
  if (status !== 413) return null
  const limit = inBinaryUnits(request.routeOptions.bodyLimit, 'floor')
  return `The body is larger than the limit of ${limit}.`
}
