import { listCoterms, type RevealedCoterm } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Copyable,
  EmptyState,
  formatNumber,
  NameCell,
  Page,
  QueryTable,
  useListState,
  usePanelRoutes,
} from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Plus, SquareTerminal } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { addressOf } from '../coterms/address.ts'
import { StateBadge } from '../coterms/state-badge.tsx'
import { TokenCard } from '../coterms/token-card.tsx'
import { useCotermMenu } from '../coterms/use-coterm-menu.ts'

export default function CotermsPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const list = useListState()
  const query = useApiQuery(listCoterms, { query: list.query })
  const panels = usePanelRoutes('/admin/coterms')
  // Several, because creating a second coterm must not take away the first one's token.
  const [revealed, setRevealed] = useState<RevealedCoterm[]>([])
  const hide = (id: number): void => setRevealed((all) => all.filter((one) => one.id !== id))
  function reveal(coterm: RevealedCoterm): void {
    hide(coterm.id)
    setRevealed((all) => [coterm, ...all])
  }
  const menuOf = useCotermMenu({ panels, onToken: reveal, onDeleted: hide })
  const create = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('coterms.create')}
    </ButtonLink>
  )
  return (
    <Page title={t('coterms.title')} description={t('coterms.description')} actions={create}>
      {revealed.map((coterm) => (
        <TokenCard key={coterm.token_id} coterm={coterm} onDone={() => hide(coterm.id)} />
      ))}
      <QueryTable
        label={t('coterms.title')}
        searchLabel={t('coterms.search')}
        query={query}
        list={list}
        rowKey={(row) => row.id}
        rowName={(row) => row.name}
        columns={[
          {
            header: t('fields.name'),
            sort: 'name',
            cell: (row) => <NameCell to={panels.to(row.id)} name={row.name} />,
          },
          {
            header: t('coterms.fqdn'),
            sort: 'fqdn',
            secondary: true,
            cell: (row) => <Copyable text={addressOf(row)} />,
          },
          {
            header: t('coterms.tls'),
            secondary: true,
            cell: (row) => t(row.is_tls_enabled ? 'coterms.tlsOn' : 'coterms.tlsOff'),
          },
          { header: t('coterms.state.label'), cell: (row) => <StateBadge coterm={row} /> },
          {
            header: t('nodes.title'),
            sort: 'nodes_count',
            align: 'right',
            secondary: true,
            cell: (row) => formatNumber(row.nodes_count),
          },
        ]}
        rowMenu={menuOf}
        empty={
          <EmptyState
            icon={SquareTerminal}
            title={t('coterms.empty.title')}
            message={t('coterms.empty.message')}
            action={create}
          />
        }
      />
      <Outlet context={reveal} />
    </Page>
  )
}
