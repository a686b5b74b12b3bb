import sansExtended from '@fontsource-variable/instrument-sans/files/instrument-sans-latin-ext-wght-normal.woff2'
import sans from '@fontsource-variable/instrument-sans/files/instrument-sans-latin-wght-normal.woff2'
import monoExtended from '@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-ext-400-normal.woff2'
import mono from '@fontsource/ibm-plex-mono/files/ibm-plex-mono-latin-400-normal.woff2'
import { css, glob } from 'goober'
import { COLORS, TONES } from './tokens.ts'

const LATIN = 'U+0-FF,U+131,U+152-153,U+2000-206F,U+20AC,U+2122,U+2212'
const LATIN_EXTENDED = 'U+100-130,U+132-151,U+154-2FF,U+1E00-1EFF,U+20A0-20AB,U+20AD-20C0'

function addFont(family: string, weight: string, url: string, range: string): void {
  // One call per face, because goober merges the `@font-face` blocks of a single call.
  css({
    '@font-face': {
      fontFamily: family,
      fontWeight: weight,
      // The page preloads it. One that still comes late waits for the next load, as text would move.
      fontDisplay: 'optional',
      src: `url(${url})`,
      unicodeRange: range,
    },
  })
}

const colors = Object.entries(COLORS).map(
  ([name, [light, dark]]) => `--${name}: light-dark(${light}, ${dark});`,
)

const tones = TONES.map(
  (tone) => `
    :root { --stroke-${tone}: color-mix(in srgb, var(--content-${tone}) 28%, transparent); }
    [data-tone='${tone}'] {
      --tone: var(--content-${tone});
      --tone-surface: var(--surface-${tone});
      --tone-stroke: var(--stroke-${tone});
    }`,
)

/** A second call of goober's `glob` replaces the first, so this must stay the only one. */
export function installBaseStyles(): void {
  addFont('Instrument Sans', '400 700', sans, LATIN)
  addFont('Instrument Sans', '400 700', sansExtended, LATIN_EXTENDED)
  addFont('IBM Plex Mono', '400', mono, LATIN)
  addFont('IBM Plex Mono', '400', monoExtended, LATIN_EXTENDED)
  glob(
    `
    :root {
      color-scheme: light dark;
      ${colors.join('')}
      --font-sans: 'Instrument Sans', 'Helvetica Neue', Arial, sans-serif;
      --font-mono: 'IBM Plex Mono', ui-monospace, Menlo, 'Liberation Mono', monospace;
      --radius-small: 4px;
      --radius: 6px;
      --radius-large: 10px;
      --gutter: clamp(16px, 3vw, 40px);
      --shadow-raised: 0 1px 2px light-dark(#0e22330d, #0000004d);
      --shadow-overlay: 0 2px 6px light-dark(#0e223312, #0006), 0 16px 40px -8px light-dark(#0e223330, #000a);
      --layer-overlay: 3000;
      -webkit-text-size-adjust: 100%;
    }
    ${tones.join('')}
    [data-theme='light']:root { color-scheme: light; }
    [data-theme='dark']:root { color-scheme: dark; }
    *, ::before, ::after { box-sizing: border-box; margin: 0; }
    body {
      /* Or the page would narrow whenever it grew long enough for a scroll bar. */
      overflow-y: scroll;
      background: var(--surface-page);
      color: var(--content-default);
      font: 14px/20px var(--font-sans);
      word-spacing: 0.05em;
      text-rendering: geometricPrecision;
      -webkit-font-smoothing: antialiased;
    }
    h1, h2, h3, strong { color: var(--content-strong); font-weight: 600; }
    h2, h3 { font-size: 15px; }
    a { color: inherit; text-decoration: none; }
    button, input, select, textarea { color: inherit; font: inherit; text-rendering: inherit; word-spacing: inherit; }
    button { padding: 0; border: 0; background: none; cursor: pointer; }
    ul, ol { padding: 0; list-style: none; }
    code { font: 13px/20px var(--font-mono); }
    svg { flex: none; }
    [hidden] { display: none !important; }
    :focus-visible { outline: 2px solid var(--solid-accent); outline-offset: 2px; }
    ::placeholder { color: var(--content-muted); opacity: 1; }
    ::selection { background: var(--stroke-accent); }
    @media (prefers-reduced-motion: reduce) {
      *, ::before, ::after {
        animation-duration: 1ms !important;
        animation-iteration-count: 1 !important;
        transition-duration: 0s !important;
      }
    }`,
  )
}
