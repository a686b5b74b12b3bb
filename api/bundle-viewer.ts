import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { noticesOf } from '@berth/build/licenses'
import { build } from 'esbuild'

const api = import.meta.dirname

const LIBRARIES = ['@novnc/novnc', '@xterm/addon-fit', '@xterm/xterm']

/** The scripts of the page that `berth coterm` serves, with the licences of what they bundle. */
export async function bundleViewer(): Promise<void> {
  const outdir = join(api, 'dist/viewer')
  rmSync(outdir, { recursive: true, force: true })
  await build({
    entryPoints: [join(api, 'src/gateway/viewer/main.ts')],
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
  })
  const notices = LIBRARIES.flatMap((name) => noticesOf(name, join(api, 'node_modules', name)))
  writeFileSync(join(outdir, 'licenses.txt'), notices.join('\n'))
}
