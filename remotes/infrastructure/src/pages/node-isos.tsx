import { type Iso, listIsos } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Badge,
  EmptyState,
  formatBytes,
  formatNumber,
  Muted,
  NameCell,
  Page,
  QueryTable,
  SimulatedBadge,
  useListState,
  usePanelRoutes,
} from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Disc3, Pencil, Plus, RotateCw, Trash2, X } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { FailureAlert } from '../isos/failure-alert.tsx'
import { IsoState } from '../isos/iso-state.tsx'
import { useIsoActions } from '../isos/use-iso-actions.tsx'
import { OfflineAlert } from '../nodes/offline-alert.tsx'
import { useNode } from '../nodes/use-node.ts'

export default function NodeIsosPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const node = useNode()
  const list = useListState()
  const query = useApiQuery(listIsos, { params: { node: node.id }, query: list.query })
  const panels = usePanelRoutes(`/admin/nodes/${node.id}/isos`)
  const { retry, cancel, remove } = useIsoActions()

  function sizeOf({ size, state, download }: Iso): ReactNode {
    if (size === 0 || state === 'failed') return <Muted />
    if (!download) return formatBytes(size)
    return t('partOf', { part: formatBytes(download.received), whole: formatBytes(size) })
  }

  function whyKept({ state, servers_count: count }: Iso): string | undefined {
    if (state === 'downloading') return t('isos.isDownloading')
    return count > 0 ? t('isos.inUse', { count }) : undefined
  }

  const add = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('isos.add')}
    </ButtonLink>
  )
  return (
    <Page
      title={t('isos.title')}
      description={t('isos.description', { name: node.name })}
      badges={node.simulated && <SimulatedBadge />}
      actions={add}
    >
      <OfflineAlert node={node} />
      {query.data?.data.map((iso) => (
        <FailureAlert key={iso.uuid} iso={iso} />
      ))}
      <QueryTable
        label={t('isos.title')}
        searchLabel={t('isos.search')}
        query={query}
        list={list}
        rowKey={(row) => row.uuid}
        rowName={(row) => row.name}
        columns={[
          {
            header: t('fields.name'),
            sort: 'name',
            cell: (row) => (
              <NameCell
                to={panels.to(row.uuid)}
                name={row.name}
                detail={row.file_name}
                badge={row.hidden && <Badge>{t('isos.hidden')}</Badge>}
              />
            ),
          },
          { header: t('isos.state.title'), cell: (row) => <IsoState iso={row} /> },
          {
            header: t('isos.size'),
            sort: 'size',
            align: 'right',
            secondary: true,
            cell: sizeOf,
          },
          {
            header: t('isos.mounts'),
            align: 'right',
            secondary: true,
            cell: (row) => formatNumber(row.servers_count),
          },
        ]}
        rowMenu={(row) => [
          { label: t('edit'), icon: Pencil, to: panels.to(row.uuid) },
          row.state === 'failed' && {
            label: t('isos.retry'),
            icon: RotateCw,
            onSelect: () => retry(row),
          },
          row.state === 'downloading' && {
            label: t('isos.cancel.verb'),
            icon: X,
            onSelect: () => cancel(row),
          },
          'separator',
          {
            label: t('delete'),
            icon: Trash2,
            danger: true,
            disabledReason: whyKept(row),
            onSelect: () => remove(row),
          },
        ]}
        empty={
          <EmptyState
            icon={Disc3}
            title={t('isos.empty.title')}
            message={t('isos.empty.message')}
            action={add}
          />
        }
      />
      <Outlet context={node} />
    </Page>
  )
}
