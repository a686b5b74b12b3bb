import { extname } from 'node:path/posix'

const CONTENT_TYPES: Record<string, string> = {
  '.avif': 'image/avif',
  '.css': 'text/css; charset=utf-8',
  '.gif': 'image/gif',
  '.jpeg': 'image/jpeg',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.map': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
}

/** What the bucket, and a CDN before it, will serve this key with. */
export function servingHeaders(key: string): Record<string, string> {
  return {
    'content-type': CONTENT_TYPES[extname(key).toLowerCase()] ?? 'application/octet-stream',
    'cache-control': key.startsWith('remotes/')
      ? 'public, max-age=31536000, immutable'
      : 'no-store',
  }
}
