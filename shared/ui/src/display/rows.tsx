import type { IconData } from '@berth/sdk/declaration'
import { Icon } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'

const list = css`
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius);
  li { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 12px; padding: 10px 12px; }
  li + li { border-top: 1px solid var(--stroke-subtle); }
  li > svg { flex: none; color: var(--content-muted); }
  li > div { flex: 1 1 88px; min-width: 0; overflow-wrap: anywhere; }
  li > span { display: flex; flex: none; align-items: center; gap: 4px; margin-left: auto; }
  strong { margin-right: 8px; color: var(--content-strong); font-weight: 500; }
  small { display: block; color: var(--content-muted); font-size: 12px; line-height: 18px; }
`

/** A short list of things, each with its own buttons. */
export function Rows({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <ol className={list} aria-label={label}>
      {children}
    </ol>
  )
}

interface RowProps {
  icon: IconData
  name: ReactNode
  badge?: ReactNode
  detail?: ReactNode
  children?: ReactNode
}

export function Row({ icon, name, badge, detail, children }: RowProps): ReactNode {
  return (
    <li>
      <Icon of={icon} size={18} />
      <div>
        <strong>{name}</strong>
        {badge}
        {detail && <small>{detail}</small>}
      </div>
      <span>{children}</span>
    </li>
  )
}
