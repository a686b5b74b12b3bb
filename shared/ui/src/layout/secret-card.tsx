import { Button } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { Card } from './card.tsx'
import { bringIntoView } from './bring-into-view.ts'

const highlighted = css`
  && { border-color: var(--solid-accent); }
`

interface Props {
  title: string
  warning: string
  doneLabel: string
  onDone: () => void
  children: ReactNode
}

/** For what is shown only once. Unlike a dialog, it survives a stray Esc. */
export function SecretCard({ title, warning, doneLabel, onDone, children }: Props): ReactNode {
  return (
    <Card
      className={highlighted}
      title={title}
      description={
        // It may appear above a long list, while the user is at its end.
        <span ref={bringIntoView} role="alert">
          {warning}
        </span>
      }
      actions={<Button onClick={onDone}>{doneLabel}</Button>}
    >
      {children}
    </Card>
  )
}
