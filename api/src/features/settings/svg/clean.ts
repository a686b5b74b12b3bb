import { LARGEST_SVG_KIB } from '@berth/contracts'
import { limitCopies } from './copies.ts'
import { inspect } from './inspect.ts'
import { parseSvg } from './parse.ts'
import { SvgProblem } from './tree.ts'
import { writeSvg } from './write.ts'

type Cleaned = { svg: string; problem?: undefined } | { svg?: undefined; problem: string }

/**
 * What is stored is written anew from the tree that was inspected, so a browser cannot read into
 * it anything that the parser here did not see.
 */
export function cleanSvg(markup: string): Cleaned {
  try {
    const root = parseSvg(markup)
    inspect(root)
    limitCopies(root)
    const svg = writeSvg(root)
    const kib = Math.ceil(Buffer.byteLength(svg) / 1024)
    if (kib <= LARGEST_SVG_KIB) return { svg }
    return {
      problem: `The drawing takes ${kib} KiB, and the limit is ${LARGEST_SVG_KIB} KiB. Simplify it, or shrink the bitmaps in it.`,
    }
  } catch (error) {
    if (error instanceof SvgProblem) return { problem: error.message }
    throw error
  }
}
