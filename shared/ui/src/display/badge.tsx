import { Spinner, type Tone } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'

const badge = css`
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  width: fit-content;
  padding: 1px 8px;
  border-radius: 11px;
  background: var(--tone-surface);
  box-shadow: inset 0 0 0 1px color-mix(in srgb, var(--tone) 16%, transparent);
  color: var(--tone);
  font: 500 12px/20px var(--font-sans);
  letter-spacing: 0;
  white-space: nowrap;
  i { flex: none; width: 6px; height: 6px; border-radius: 50%; background: currentColor; }
`

export interface BadgeProps {
  tone?: Tone
  /** A light before the text, for a state. */
  dot?: boolean
  /** A spinner before the text, for a transition. */
  busy?: boolean | undefined
  title?: string
  children: ReactNode
}

export function Badge({ tone = 'neutral', dot, busy, title, children }: BadgeProps): ReactNode {
  return (
    <span className={badge} data-tone={tone} title={title}>
      {busy ? <Spinner size={10} /> : dot && <i />}
      {children}
    </span>
  )
}
