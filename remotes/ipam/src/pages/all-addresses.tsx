import { searchAddresses } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Network } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { AddressTable, useAddressList } from '../addresses/address-table.tsx'
import { IpamPage } from '../pools/ipam-page.tsx'

export default function AllAddressesPage(): ReactNode {
  const { t } = useTranslation('ipam')
  const list = useAddressList()
  const query = useApiQuery(searchAddresses, { query: { ...list.query, include: 'server' } })
  const empty = (
    <EmptyState
      icon={Network}
      title={t('addresses.none')}
      message={t('addresses.noneAnywhereHint')}
      action={<ButtonLink to="/admin/ipam">{t('addresses.managePools')}</ButtonLink>}
    />
  )
  return (
    <IpamPage>
      <AddressTable query={query} list={list} empty={empty} showPool />
    </IpamPage>
  )
}
