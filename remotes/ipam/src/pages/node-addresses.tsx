import { listNodeAddresses } from '@berth/contracts'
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
  const empty = (
    <EmptyState
      icon={Network}
      title={t('addresses.noneOnNode')}
      message={t('addresses.noneOnNodeHint')}
      action={
        <ButtonLink to={`/admin/ipam/new?nodes=${node}`} variant="primary" icon={Plus}>
          {t('pool.create')}
        </ButtonLink>
      }
    />
  )
  return (
    <Page title={t('addresses.title')} description={t('addresses.ofNode')} actions={manage}>
      <AddressTable query={query} list={list} empty={empty} showPool />
    </Page>
  )
}
