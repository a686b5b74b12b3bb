import type { IconData } from '@berth/sdk/declaration'
import { cx, Icon, type Tone } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, useId } from 'react'
import { Link } from 'react-router'
import { boxClass } from '../layout/box-class.ts'
import { captionClass } from './text.tsx'

const tile = css`
  display: flex;
  flex-direction: column;
  gap: 2px;
  min-width: 0;
  padding: 16px 18px;
  &[href]:hover { border-color: var(--stroke-strong); }
  & > :first-child { display: flex; justify-content: space-between; margin-bottom: 6px; }
  & > strong {
    color: var(--content-strong);
    font-size: 24px;
    font-weight: 500;
    line-height: 30px;
    letter-spacing: -0.02em;
  }
  &[data-tone] > strong { color: var(--tone); }
  & > small { color: var(--content-muted); font-size: 13px; }
`

export interface StatProps {
  label: string
  value: ReactNode
  hint?: ReactNode
  icon?: IconData
  tone?: Tone | undefined
  to?: string
  /** Beneath the figure: a meter or a sparkline. */
  children?: ReactNode
}

export function Stat({ label, value, hint, icon, tone, to, children }: StatProps): ReactNode {
  const id = useId()
  const content = (
    <>
      <span id={id} className={captionClass}>
        {label}
        {icon && <Icon of={icon} />}
      </span>
      <strong>{value}</strong>
      {hint && <small>{hint}</small>}
      {children && <div style={{ marginTop: 'auto', paddingTop: 8 }}>{children}</div>}
    </>
  )
  return to ? (
    <Link className={cx(boxClass, tile)} data-tone={tone} to={to}>
      {content}
    </Link>
  ) : (
    <div className={cx(boxClass, tile)} data-tone={tone} role="group" aria-labelledby={id}>
      {content}
    </div>
  )
}
