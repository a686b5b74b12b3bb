import { getSettings } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, QueryBoundary } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { SettingsForm } from '../settings/settings-form.tsx'

export default function SettingsPage(): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'settings' })
  const query = useApiQuery(getSettings, {})
  return (
    <Page title={t('title')} description={t('description')}>
      <QueryBoundary query={query}>{({ data }) => <SettingsForm saved={data} />}</QueryBoundary>
    </Page>
  )
}
