import { Refusal } from '../refusal.ts'
import { hide } from '../secrets.ts'
import type { S3Reply } from './s3-client.ts'
import type { S3Settings } from './s3-settings.ts'
import { textOf } from './s3-xml.ts'

export type Action = 'read' | 'write' | 'list' | 'delete'

const LONGEST_QUOTE = 200

const RIGHTS: Record<Action, string> = {
  // Without the right to list, AWS denies a missing key rather than say that it is missing.
  read: 's3:GetObject there, and s3:ListBucket',
  write: 's3:PutObject and s3:GetObject there',
  list: 's3:ListBucket',
  delete: 's3:DeleteObject there',
}

/** For a reply that was not the one hoped for. `key` includes the store's prefix. */
export function refusalOf(
  settings: S3Settings,
  action: Action,
  key: string,
  reply: S3Reply,
): Refusal {
  const reason = reasonFor(settings, action, reply)
  return new Refusal(`Could not ${action} s3://${settings.bucket}/${key}. ${reason}`)
}

function reasonFor(settings: S3Settings, action: Action, reply: S3Reply): string {
  const { origin } = new URL(settings.url)
  const { status, error } = reply
  const said = (name: string): string => quote(textOf(error, name), settings)

  const region = quote(reply.header('x-amz-bucket-region') ?? '', settings) || said('Region')
  if (region && region !== settings.region && (status === 301 || status === 400)) {
    return `The bucket is in the region ${region}, not ${settings.region}. Set BERTH_S3_REGION=${region}.`
  }
  if (status >= 300 && status < 400) {
    return `${origin} redirects elsewhere, and Berth does not follow. Check BERTH_S3_ENDPOINT and BERTH_S3_REGION.`
  }

  switch (textOf(error, 'Code')) {
    case 'NoSuchBucket':
      return `${origin} has no bucket named ${settings.bucket}. Create it, or correct BERTH_STORE.`
    case 'InvalidAccessKeyId':
      return `${origin} does not know the key in AWS_ACCESS_KEY_ID${settings.keys.sessionToken ? ', or the token in AWS_SESSION_TOKEN' : ''}.`
    case 'SignatureDoesNotMatch':
      return 'AWS_SECRET_ACCESS_KEY is not the secret of AWS_ACCESS_KEY_ID, or a proxy changed the request.'
    case 'ExpiredToken':
    case 'InvalidToken':
      return 'The token in AWS_SESSION_TOKEN has expired or is not valid.'
    case 'RequestTimeTooSkewed':
      return `This machine's clock is too far from that of ${origin}. Set whichever is wrong.`
    case 'AccessDenied':
      return `The key in AWS_ACCESS_KEY_ID is not allowed to. It needs ${RIGHTS[action]}.`
    case '':
      return status >= 500
        ? `${origin} answered ${status}. Try again later.`
        : `${origin} answered ${status}, but not as an S3 server does. Check BERTH_S3_ENDPOINT.`
    default:
      return `${origin} answered ${status} ${said('Code')}: ${said('Message')}`
  }
}

/** A server's words may repeat the request, keys included, and end up in a terminal or a log. */
function quote(text: string, { keys }: S3Settings): string {
  return hide(text, [keys.accessKeyId, keys.secretAccessKey, keys.sessionToken ?? ''])
    .replace(/[\s\p{C}]+/gu, ' ')
    .slice(0, LONGEST_QUOTE)
}
