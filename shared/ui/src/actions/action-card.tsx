import { css } from 'goober'
import type { ReactNode } from 'react'
import { Card } from '../layout/card.tsx'
import { type Action, ActionButton } from './action-button.tsx'

const inLineWithForm = css`
  max-width: 960px;
  && { padding-inline: min(28px, var(--gutter)); }
`

interface Props {
  title: string
  description: string
  actions: readonly Action[]
}

/** Something to do to a resource, under its settings `Form`. */
export function ActionCard({ title, description, actions }: Props): ReactNode {
  return (
    <Card
      className={inLineWithForm}
      title={title}
      description={description}
      // Keyed by place, so that a button keeps the focus when it turns into its opposite.
      actions={actions.map((action, position) => <ActionButton key={position} action={action} />)}
    />
  )
}
