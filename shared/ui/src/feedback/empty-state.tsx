import type { IconData } from '@berth/sdk/declaration'
import { cx, Icon, noticeClass, type Tone } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { boxClass } from '../layout/box-class.ts'

export interface EmptyStateProps {
  icon: IconData
  title: string
  message?: ReactNode
  action?: ReactNode
  tone?: Tone
  /** Without its own box, for use inside a card. */
  bare?: boolean
}

export function EmptyState({ tone = 'accent', ...props }: EmptyStateProps): ReactNode {
  return (
    <div
      className={cx(noticeClass, !props.bare && boxClass)}
      data-tone={tone}
      role={tone === 'danger' ? 'alert' : undefined}
    >
      <Icon of={props.icon} size={20} />
      <h2>{props.title}</h2>
      <p>{props.message}</p>
      {props.action}
    </div>
  )
}
