import { useDocumentTitle } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'

const header = css`
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  justify-content: space-between;
  gap: 14px 24px;
  overflow-wrap: anywhere;
  & > div, & > div > div:first-child {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 10px;
  }
  & > :first-child { display: grid; flex: 1 1 280px; }
  & > div + div, & > div + div > div:first-child { gap: 8px; }
  & > div > div + div { color: var(--content-muted); }
  h1 { margin-right: 2px; font-size: 27px; line-height: 36px; letter-spacing: -0.025em; }
`

export interface PageHeaderProps {
  /** Also the browser's title. */
  title: string
  description?: ReactNode
  badges?: ReactNode
  actions?: ReactNode
}

export function PageHeader({ title, description, badges, actions }: PageHeaderProps): ReactNode {
  useDocumentTitle(title)
  return (
    <header className={header}>
      <div>
        <div>
          <h1>{title}</h1>
          {badges}
        </div>
        {description && <div>{description}</div>}
      </div>
      {actions && <div>{actions}</div>}
    </header>
  )
}

const page = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 24px;
`

export function Page({
  children,
  ...props
}: PageHeaderProps & { children?: ReactNode }): ReactNode {
  return (
    <div className={page}>
      <PageHeader {...props} />
      {children}
    </div>
  )
}
