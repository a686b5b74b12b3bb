import { Button, type ButtonProps, type MenuAction } from '@berth/ui/core'
import type { ReactNode } from 'react'

export interface Action extends MenuAction {
  pending?: boolean
}

interface Props extends Pick<ButtonProps, 'variant' | 'size'> {
  action: Action
}

/** What a menu would offer, as a button. */
export function ActionButton({ action, ...look }: Props): ReactNode {
  const { label, icon, danger, pending, disabledReason, onSelect } = action
  return (
    <Button
      variant={danger ? 'danger' : 'secondary'}
      {...look}
      {...{ icon, pending, disabledReason }}
      onClick={onSelect}
    >
      {label}
    </Button>
  )
}
