import { css } from 'goober'
import type { ReactNode } from 'react'
import { Link, type To } from 'react-router'

const cell = css`
  display: grid;
  min-width: min(104px, 24vw);
  max-width: min(320px, 42vw);
  & > div { display: flex; align-items: center; gap: 8px; min-width: 0; }
  & > div > :first-child, small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  & > div > :first-child { color: var(--content-strong); font-weight: 500; }
  & > div > a:hover { text-decoration: underline; text-underline-offset: 3px; }
  small { color: var(--content-muted); font-size: 12px; line-height: 16px; }
  @media (max-width: 640px) { & > div { flex-wrap: wrap; row-gap: 0; } }
`

interface Props {
  name: string
  to?: To
  /** A second, quieter line. */
  detail?: ReactNode
  badge?: ReactNode
}

/** A row's first cell. */
export function NameCell({ name, to, detail, badge }: Props): ReactNode {
  return (
    <div className={cell}>
      <div title={name}>
        {to ? <Link to={to}>{name}</Link> : <span>{name}</span>}
        {badge}
      </div>
      {detail && <small>{detail}</small>}
    </div>
  )
}
