import { getLocation } from '@berth/contracts'
import { errorMessage, useApiQuery } from '@berth/sdk'
import { MissingPanel, parseId } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useParams } from 'react-router'
import { LocationPanel } from '../locations/location-panel.tsx'

export default function EditLocationPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const id = parseId(useParams().location)
  const { data, error } = useApiQuery(
    getLocation,
    { params: { location: id ?? '' } },
    { enabled: id !== null },
  )
  if (id === null) return <MissingPanel reason={t('locations.missing')} />
  if (data) return <LocationPanel key={id} saved={data.data} />
  return error && <MissingPanel reason={errorMessage(error)} />
}
