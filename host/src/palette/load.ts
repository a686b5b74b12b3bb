import { withAttempts } from '../with-attempts.ts'
import type Palette from './palette.tsx'

export type PaletteComponent = typeof Palette

/** It stays out of the first load. */
export async function loadPalette(): Promise<PaletteComponent> {
  const module = await withAttempts(() => import(/* webpackChunkName: "palette" */ './palette.tsx'))
  return module.default
}
