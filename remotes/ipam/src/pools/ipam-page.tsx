import { Page, Tabs } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** The frame of the two lists that span all pools. */
export function IpamPage(props: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const { t } = useTranslation('ipam')
  return (
    <Page title={t('pools.title')} description={t('pools.description')} actions={props.actions}>
      <Tabs
        label={t('pools.views')}
        tabs={[
          { to: '/admin/ipam', label: t('pools.tab'), end: true },
          { to: '/admin/ipam/addresses', label: t('addresses.all') },
        ]}
      />
      {props.children}
    </Page>
  )
}
