import type { PublishedVersion, RemotesOverview, ServedRemote } from '@berth/contracts'
import { Badge, Mono, Muted, NameCell, Stack, Table, Time } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { SourceBadge, StatusBadge } from './badges.tsx'
import { Refusals } from './faults.tsx'
import { knownRemotes } from './known-remotes.ts'

interface Props {
  overview: RemotesOverview
  published: readonly PublishedVersion[] | undefined
}

export function RemotesTable({ overview, published }: Props): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes' })

  function latest({ name }: ServedRemote): ReactNode {
    const newest = published?.find(({ remote }) => remote === name)
    return newest ? <Mono>{newest.version}</Mono> : <Muted />
  }

  function lastChange({ name }: ServedRemote): ReactNode {
    const last = overview.history.find(({ changes }) =>
      changes.some(({ remote }) => remote === name),
    )
    return last?.at ? <Time value={last.at} /> : <Muted />
  }

  return (
    <Stack>
      <Table
        label={t('title')}
        rows={knownRemotes(overview, published)}
        rowKey={({ name }) => name}
        columns={[
          {
            header: t('remote'),
            cell: ({ name, version, preview }) => (
              <NameCell
                name={name}
                to={`/admin/remotes/${name}`}
                detail={version && <Mono>{version}</Mono>}
                badge={
                  preview && (
                    <Badge tone="warning">{t('previewing', { version: preview.version })}</Badge>
                  )
                }
              />
            ),
          },
          {
            header: t('status'),
            cell: (remote) => <StatusBadge remote={remote} />,
          },
          {
            header: t('source'),
            secondary: true,
            cell: (remote) => (remote.source ? <SourceBadge remote={remote} /> : <Muted />),
          },
          { header: t('latest'), secondary: true, cell: latest },
          { header: t('changed'), secondary: true, cell: lastChange },
        ]}
      />
      {overview.remotes.map((remote) => (
        <Refusals key={remote.name} remote={remote} />
      ))}
    </Stack>
  )
}
