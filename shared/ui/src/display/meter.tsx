import { css } from 'goober'
import type { ReactNode } from 'react'
import { formatPercent } from '../format/numbers.ts'

const WARNING_SHARE = 0.8
const DANGER_SHARE = 0.95

// Ticks, like the draught marks on a hull.
const meter = css`
  display: grid;
  gap: 4px;
  min-width: 112px;
  font-size: 13px;
  line-height: 18px;
  white-space: nowrap;
  & > span { display: flex; justify-content: space-between; gap: 12px; }
  & > span > :not(:last-child) { color: var(--content-muted); }
  &::after {
    content: '';
    height: 8px;
    background: linear-gradient(var(--tone) 0 0) 0 / var(--filled) no-repeat var(--stroke-default);
    mask: linear-gradient(90deg, #000 3px, #0000 0) 0 / 5px;
    forced-color-adjust: none;
  }
`

export interface MeterProps {
  label: string
  value: number
  /** Null for no limit, which leaves the bar empty. */
  max: number | null
  /** Above the bar: "3 of 8 GiB". The percentage by default. */
  text?: string
  /** Shows the label too, which is otherwise only read out. */
  showLabel?: boolean
  /** Work that is getting done, so a full bar is no warning. */
  progress?: boolean
}

export function Meter({ label, value, max, text, showLabel, progress }: MeterProps): ReactNode {
  const share = max === null || value <= 0 ? 0 : Math.min(1, value / max)
  const shown = text ?? formatPercent(share)
  const tone = share >= DANGER_SHARE ? 'danger' : share > WARNING_SHARE ? 'warning' : 'accent'
  const style: Record<string, string> = {
    '--filled': share > 0 ? `max(3px, ${share * 100}%)` : '0',
  }
  return (
    <div
      className={meter}
      style={style}
      data-tone={progress ? 'info' : tone}
      role={progress ? 'progressbar' : 'meter'}
      aria-label={label}
      aria-valuenow={Math.round(share * 100)}
      aria-valuetext={shown}
    >
      <span>
        {showLabel && <span>{label}</span>}
        <span>{shown}</span>
      </span>
    </div>
  )
}
