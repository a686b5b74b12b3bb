import { getLocation } from '@berth/contracts'
import { PanelItem } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { LocationPanel } from '../locations/location-panel.tsx'

export default function EditLocationPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <PanelItem
      param="location"
      endpoint={getLocation}
      request={(location) => ({ params: { location } })}
      missing={t('locations.missing')}
    >
      {({ data }) => <LocationPanel saved={data} />}
    </PanelItem>
  )
}
