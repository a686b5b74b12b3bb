/** No message here repeats a value, since a secret may have been pasted into any of them. */

import { Refusal } from '../refusal.ts'

export const STORE_SETTING = 'BERTH_STORE (or --store)'

export interface S3Settings {
  bucket: string
  /** Empty, or ends with a slash. */
  prefix: string
  /** The bucket's own address, without a slash at its end. */
  url: string
  region: string
  keys: { accessKeyId: string; secretAccessKey: string; sessionToken: string | undefined }
}

export function readS3Settings(address: string, variables: NodeJS.ProcessEnv): S3Settings {
  const { bucket, prefix } = readAddress(address)
  const region = valueOf(variables, 'BERTH_S3_REGION')?.toLowerCase() ?? 'us-east-1'
  if (!/^[a-z\d][a-z\d_-]*$/.test(region)) {
    throw new Refusal("BERTH_S3_REGION must be a region's code, such as eu-central-1.")
  }
  const endpoint = valueOf(variables, 'BERTH_S3_ENDPOINT')
  return {
    bucket,
    prefix,
    url: endpoint ? urlAtEndpoint(endpoint, bucket) : urlAtAws(region, bucket),
    region,
    keys: {
      accessKeyId: requiredKey(variables, 'AWS_ACCESS_KEY_ID'),
      secretAccessKey: requiredKey(variables, 'AWS_SECRET_ACCESS_KEY'),
      sessionToken: optionalKey(variables, 'AWS_SESSION_TOKEN'),
    },
  }
}

function readAddress(address: string): Pick<S3Settings, 'bucket' | 'prefix'> {
  const [, name = '', path = ''] = /^s3:\/\/([^/]*)(.*)$/is.exec(address) ?? []
  if (address.includes('@')) {
    throw new Refusal(
      `${STORE_SETTING} must not hold keys. Put them in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.`,
    )
  }
  const bucket = name.toLowerCase()
  if (!/^[a-z\d][a-z\d._-]{1,61}[a-z\d]$/.test(bucket)) {
    throw new Refusal(
      `${STORE_SETTING} must be s3://bucket/prefix, where the bucket's name has 3 to 63 letters, digits, dots and hyphens. A server's address goes in BERTH_S3_ENDPOINT.`,
    )
  }
  const folders = path.split('/').filter((folder) => folder !== '')
  if (!folders.every((folder) => /^[\w-][\w.-]*$/.test(folder))) {
    throw new Refusal(
      `The prefix in ${STORE_SETTING} may hold only letters, digits, dots, hyphens, underscores and slashes, and no part of it may start with a dot.`,
    )
  }
  return { bucket, prefix: folders.map((folder) => `${folder}/`).join('') }
}

function urlAtEndpoint(endpoint: string, bucket: string): string {
  const url = URL.parse(endpoint)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new Refusal(
      "BERTH_S3_ENDPOINT must be a server's address with no keys or query, such as https://s3.example.com.",
    )
  }
  const path = url.pathname.replace(/(?<!\/)\/+$/, '')
  // Some providers show their endpoint with the bucket at its end.
  return url.origin + (path.endsWith(`/${bucket}`) ? path : `${path}/${bucket}`)
}

function urlAtAws(region: string, bucket: string): string {
  const host = `s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`
  // AWS's certificate does not cover a name with dots before its own.
  return bucket.includes('.') ? `https://${host}/${bucket}` : `https://${bucket}.${host}`
}

function requiredKey(variables: NodeJS.ProcessEnv, name: string): string {
  const key = optionalKey(variables, name)
  if (key) return key
  throw new Refusal(
    `${name} is not set. A store in a bucket needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; profiles and instance roles are not read.`,
  )
}

function optionalKey(variables: NodeJS.ProcessEnv, name: string): string | undefined {
  const key = valueOf(variables, name)
  if (key && /[^ -~]/.test(key)) {
    throw new Refusal(`${name} holds a line break or a character outside ASCII. Copy it again.`)
  }
  return key
}

function valueOf(variables: NodeJS.ProcessEnv, name: string): string | undefined {
  return variables[name]?.normalize('NFKC').trim() || undefined
}
