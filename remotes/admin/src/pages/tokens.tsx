import { type ApiToken, listTokens, type NewApiToken, revokeToken } from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { EmptyState, Page, QueryTable, useListState, usePanelRoutes } from '@berth/ui'
import { ButtonLink, confirm, toast } from '@berth/ui/core'
import { Ban, KeyRound, Plus } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { useTokenColumns } from '../tokens/columns.tsx'
import { NewTokenCard } from '../tokens/new-token-card.tsx'

export default function TokensPage(): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'tokens' })
  const panels = usePanelRoutes('/admin/tokens')
  const list = useListState()
  const query = useApiQuery(listTokens, { query: list.query })
  const revocation = useApiMutation(revokeToken)
  const columns = useTokenColumns()
  // Each stays until it is dismissed: a second token must not take the first one's secret away.
  const [created, setCreated] = useState<NewApiToken[]>([])
  const show = (token: NewApiToken): void => setCreated((shown) => [token, ...shown])
  const hide = (id: number): void => setCreated((shown) => shown.filter((one) => one.id !== id))

  async function revoke({ id, name }: ApiToken): Promise<void> {
    const revoked = await confirm({
      title: t('revoke.title', { name }),
      message: t('revoke.message'),
      verb: t('revoke.verb'),
      action: () => revocation.mutateAsync({ params: { token: id } }),
    })
    if (!revoked) return
    hide(id)
    toast.success(t('revoke.done', { name }))
  }

  const create = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('create')}
    </ButtonLink>
  )
  return (
    <Page title={t('title')} description={t('description')} actions={create}>
      {created.map((token) => (
        <NewTokenCard key={token.id} token={token} onDone={() => hide(token.id)} />
      ))}
      <QueryTable
        label={t('title')}
        searchLabel={t('search')}
        query={query}
        list={list}
        columns={columns}
        rowKey={(token) => token.id}
        rowName={(token) => token.name}
        rowMenu={(token) => [
          { label: t('revoke.verb'), icon: Ban, danger: true, onSelect: () => void revoke(token) },
        ]}
        empty={
          <EmptyState icon={KeyRound} title={t('none')} message={t('noneHint')} action={create} />
        }
      />
      <Outlet context={show} />
    </Page>
  )
}
