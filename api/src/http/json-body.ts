import { errorCodes, type FastifyInstance } from 'fastify'
import { messageOf } from '../errors.ts'
import { LIMITS, noteRefusal } from '../limits.ts'
import { limitPassedBy } from './json-shape.ts'
import { badRequest } from './refusals.ts'
import { withCommas } from './wording.ts'

const PAST_THE_LIMIT = {
  nesting: `The body is nested deeper than the limit of ${LIMITS.nesting} levels.`,
  values: `The body holds more than the limit of ${withCommas(LIMITS.values)} values.`,
}

/** Bodies are JSON and nothing else. Billing modules send "no body" as `[]`, or as no bytes at all. */
export function acceptJsonBodies(app: FastifyInstance): void {
  app.removeAllContentTypeParsers()
  app.addContentTypeParser(
    'application/json',
    { parseAs: 'string', bodyLimit: LIMITS.body },
    (_request, text, done) => {
      const passed = limitPassedBy(text.toString())
      if (passed) {
        noteRefusal(passed)
        return done(badRequest(PAST_THE_LIMIT[passed]))
      }
      try {
        done(null, parse(text.toString()))
      } catch (error) {
        done(badRequest(`The body is not valid JSON${positionIn(messageOf(error))}.`))
      }
    },
  )
  // An HTTP library may name a type of its own, such as a form's, for a POST that has no bytes.
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (request, bytes, done) => {
    const isRefused = bytes.length > 0 && !request.is404
    done(isRefused ? new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE() : null, {})
  })
}

function parse(text: string): unknown {
  // Trimming also drops the byte order mark that Windows tools write.
  const trimmed = text.trim()
  return /^(\[\s*\])?$/.test(trimmed) ? {} : JSON.parse(trimmed)
}

/** Only the position: the parser's message quotes the body, which may hold a password. */
function positionIn(message: string): string {
  return /( at position \d+)/.exec(message)?.[1] ?? ''
}
