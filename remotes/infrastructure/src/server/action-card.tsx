import { Card } from '@berth/ui'
import { Button, type MenuAction } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'

const asWideAsTheForm = css`
  max-width: 960px;
  && { padding-inline: min(28px, var(--gutter)); }
`

interface Props {
  title: string
  description: string
  actions: MenuAction[]
}

/** Something to do to a server, under its settings form. */
export function ActionCard({ title, description, actions }: Props): ReactNode {
  return (
    <Card
      className={asWideAsTheForm}
      title={title}
      description={description}
      actions={actions.map(({ label, icon, danger, disabledReason, onSelect }, position) => (
        <Button
          // By place, so that a button keeps the focus when it turns into its opposite.
          key={position}
          variant={danger ? 'danger' : 'secondary'}
          icon={icon}
          disabledReason={disabledReason}
          onClick={onSelect}
        >
          {label}
        </Button>
      ))}
    />
  )
}
