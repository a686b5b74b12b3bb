import { listAddressPools, listNodeAddresses } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, WithId } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Network, Plus } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { AddressTable, useAddressList } from '../addresses/address-table.tsx'

export default function NodeAddressesPage(): ReactNode {
  return <WithId param="node">{(id) => <NodeAddresses node={id} />}</WithId>
}

function NodeAddresses({ node }: { node: number }): ReactNode {
  const { t } = useTranslation('ipam')
  const list = useAddressList()
  const query = useApiQuery(listNodeAddresses, {
    params: { node },
    query: { ...list.query, include: 'server' },
  })

  const manage = <ButtonLink to="/admin/ipam">{t('addresses.managePools')}</ButtonLink>
  return (
    <Page title={t('addresses.title')} description={t('addresses.ofNode')} actions={manage}>
      <AddressTable query={query} list={list} empty={<NoAddresses node={node} />} showPool />
    </Page>
  )
}

/** Leads to the node's empty pool, if it has one, and not to a second. */
function NoAddresses({ node }: { node: number }): ReactNode {
  const { t } = useTranslation('ipam')
  const pools = useApiQuery(listAddressPools, { query: { 'filter[node_id]': node, per_page: 1 } })
  const pool = pools.data?.data[0]
  const to = pool ? `/admin/ipam/${pool.id}/addresses/new` : `/admin/ipam/new?nodes=${node}`
  return (
    <EmptyState
      icon={Network}
      title={t('addresses.noneOnNode')}
      message={t('addresses.noneOnNodeHint')}
      action={
        <ButtonLink to={to} variant="primary" icon={Plus}>
          {t(pool ? 'add.title' : 'pool.create')}
        </ButtonLink>
      }
    />
  )
}
