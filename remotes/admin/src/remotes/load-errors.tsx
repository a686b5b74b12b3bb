import {
  clearLoadErrors,
  listLoadErrors,
  type LoadError,
  type ServedRemote,
} from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { Badge, Card, Inline, Mono, QueryBoundary, Time } from '@berth/ui'
import { Button, confirm, toast } from '@berth/ui/core'
import { css } from 'goober'
import { Eraser } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useFirstRows } from './use-first-rows.tsx'

const list = css`
  li { display: grid; gap: 6px; padding: 14px 0; border-top: 1px solid var(--stroke-subtle); overflow-wrap: anywhere; }
  li:last-child { padding-bottom: 0; }
  li > code { color: var(--content-strong); }
  b { margin-left: auto; color: var(--content-strong); font-weight: 500; font-variant-numeric: tabular-nums; }
  dl { display: flex; flex-wrap: wrap; gap: 0 20px; font-size: 12px; }
  dl > div { display: flex; align-items: baseline; gap: 6px; }
  dt { flex: none; color: var(--content-muted); }
  dd > code { font-size: 12px; }
`

export function LoadErrors({ remote }: { remote: ServedRemote }): ReactNode {
  const query = useApiQuery(listLoadErrors, { params: { remote: remote.name } })
  return (
    <QueryBoundary query={query}>
      {({ data }) => <ErrorCard remote={remote} errors={data} />}
    </QueryBoundary>
  )
}

function ErrorCard({ remote, errors }: { remote: ServedRemote; errors: LoadError[] }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.errors' })
  const clearing = useApiMutation(clearLoadErrors)
  const [shown, toggle] = useFirstRows(errors)
  const { name } = remote

  async function clear(): Promise<void> {
    const cleared = await confirm({
      title: t('clearTitle', { name }),
      message: t('clearMessage'),
      verb: t('clear'),
      action: () => clearing.mutateAsync({ params: { remote: name } }),
    })
    if (cleared) toast.success(t('cleared', { name }))
  }

  if (errors.length === 0) return <Card title={t('title')} description={t('none')} />
  return (
    <Card
      title={t('title')}
      description={t('description')}
      actions={
        <Button size="small" icon={Eraser} onClick={() => void clear()}>
          {t('clear')}
        </Button>
      }
    >
      <ul className={list}>
        {shown.map((error) => (
          <Group key={error.id} error={error} isCurrent={error.version === remote.version} />
        ))}
      </ul>
      {toggle}
    </Card>
  )
}

function Group({ error, isCurrent }: { error: LoadError; isCurrent: boolean }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.errors' })
  const facts = {
    route: error.route && <Mono>{error.route}</Mono>,
    browser: error.browser,
    firstSeen: <Time value={error.first_seen_at} />,
    lastSeen: <Time value={error.last_seen_at} />,
  }
  return (
    <li>
      <Inline>
        <Badge tone={isCurrent ? 'danger' : 'neutral'}>
          {t(`kinds.${error.kind}`, error.kind)}
        </Badge>
        <Mono>{error.version}</Mono>
        {!isCurrent && <Badge>{t('otherVersion')}</Badge>}
        <b>{t('reports', { count: error.count })}</b>
      </Inline>
      {error.message && <code dir="ltr">{error.message}</code>}
      <dl>
        {Object.entries(facts).map(
          ([fact, value]) =>
            value && (
              <div key={fact}>
                <dt>{t(fact)}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </li>
  )
}
