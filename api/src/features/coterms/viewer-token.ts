/** What a browser shows a coterm: a JWT that the panel signs with that coterm's token, as raw text. */
import { CONSOLE_TYPES, type ConsoleType, uuid } from '@berth/contracts'
import { errors, jwtVerify, SignJWT } from 'jose'
import * as v from 'valibot'

const ALGORITHM = 'HS256'
const LIFETIME = '60s'

const Claims = v.object({
  server_uuid: uuid(),
  console_type: v.picklist(CONSOLE_TYPES),
  /** The panel's ticket, which makes the token single-use. */
  jti: v.optional(v.string()),
})
export type ViewerClaims = v.InferOutput<typeof Claims>

export function signViewerToken(
  key: string,
  claims: { server_uuid: string; console_type: ConsoleType; jti: string },
): Promise<string> {
  return new SignJWT(claims)
    .setProtectedHeader({ alg: ALGORITHM, typ: 'JWT' })
    .setIssuedAt()
    .setExpirationTime(LIFETIME)
    .sign(Buffer.from(key))
}

export async function readViewerToken(
  key: string,
  token: string,
): Promise<ViewerClaims | 'expired' | 'invalid'> {
  try {
    const rules = { algorithms: [ALGORITHM], requiredClaims: ['exp'] }
    return v.parse(Claims, (await jwtVerify(token, Buffer.from(key), rules)).payload)
  } catch (error) {
    return error instanceof errors.JWTExpired ? 'expired' : 'invalid'
  }
}
