import type { AddressState } from '@berth/contracts'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { TONES } from '../addresses/state.ts'

export type Counts = Record<AddressState, number>

/** From the bottom up. What is left empty is free. */
const DRAWN = ['assigned', 'reserved', 'releasing'] as const

// Each state has a pattern of its own, so that none depends on colour.
const swatch = css`
  display: flex;
  flex-direction: column-reverse;
  width: 100%;
  height: 100%;
  overflow: hidden;
  border: 1px solid var(--stroke-strong);
  border-radius: 2px;
  background: var(--surface-sunken);
  forced-color-adjust: none;
  & > span { flex-basis: 0; min-height: 3px; }
  & > [data-state='assigned'] { background: var(--tone); }
  & > [data-state='reserved'] {
    background: repeating-linear-gradient(135deg, var(--tone) 0 2px, var(--tone-surface) 2px 5px);
  }
  & > [data-state='releasing'] {
    background: radial-gradient(var(--tone) 1.2px, var(--tone-surface) 1.6px) center / 5px 5px;
  }
`

/** A box that fills as its addresses are taken. Even one of thousands shows. */
export function Swatch({ counts }: { counts: Partial<Counts> }): ReactNode {
  return (
    <span className={swatch}>
      {[...DRAWN, 'free' as const]
        .filter((state) => counts[state])
        .map((state) => (
          <span
            key={state}
            data-state={state}
            data-tone={TONES[state]}
            style={{ flexGrow: counts[state] }}
          />
        ))}
    </span>
  )
}
