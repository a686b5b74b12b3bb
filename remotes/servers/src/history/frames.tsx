import { Card } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const GRAPHS = ['cpu', 'memory', 'network', 'disk'] as const
export type Graph = (typeof GRAPHS)[number]

// Two by two or one by four: three in a row would leave one alone.
const frames = css`
  position: relative;
  container-type: inline-size;
  & > :first-child { display: grid; grid-template-columns: minmax(0, 1fr); gap: 16px; }
  &[aria-busy='true'] [data-graph] { opacity: 0.5; }
  [data-graph] { height: 212px; transition: opacity 150ms 150ms; }
  [data-graph]:empty { border-radius: var(--radius); background: var(--surface-sunken); }
  @container (min-width: 816px) { & > :first-child { grid-template-columns: repeat(2, minmax(0, 1fr)); } }
`

const noticeBox = css`
  position: absolute;
  inset: 160px 32px auto;
  display: grid;
  justify-items: center;
  gap: 4px;
  max-width: 380px;
  margin-inline: auto;
  padding: 18px 20px;
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius-large);
  background: var(--surface-overlay);
  box-shadow: var(--shadow-overlay);
  color: var(--content-muted);
  text-align: center;
  text-wrap: balance;
  translate: 0 -50%;
  strong { color: var(--content-strong); font-weight: 500; }
  button { margin-top: 8px; }
`

interface Props {
  busy?: boolean
  /** Why the boxes are empty. */
  notice?: { title: string; message: string; action?: ReactNode }
  children?: (graph: Graph) => ReactNode
}

/** The four boxes. They have one size whatever they hold, so that nothing on the page moves. */
export function Frames({ busy, notice, children }: Props): ReactNode {
  const { t } = useTranslation('servers')
  return (
    <div className={frames} aria-busy={busy}>
      <div>
        {GRAPHS.map((graph) => (
          <Card key={graph}>
            <h3>{t(`history.graphs.${graph}`)}</h3>
            <div data-graph>{children?.(graph)}</div>
          </Card>
        ))}
      </div>
      {notice && (
        <div className={noticeBox} role="status">
          <strong>{notice.title}</strong>
          <p>{notice.message}</p>
          {notice.action}
        </div>
      )}
    </div>
  )
}
