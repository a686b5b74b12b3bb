import { formatNumber, TextLink } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'

const bigEnoughToTap = css`
  a {
    display: inline-block;
    min-width: 24px;
    line-height: 24px;
  }
`

/** A table's count, which leads to the list of what it counts. */
export function CountLink(props: { count: number; to: string; label: string }): ReactNode {
  const text = formatNumber(props.count)
  if (props.count === 0) return text
  return (
    <span className={bigEnoughToTap}>
      <TextLink to={props.to} aria-label={props.label}>
        {text}
      </TextLink>
    </span>
  )
}
