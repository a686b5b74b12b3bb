import { listLocations } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, QueryBoundary, Stack } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { MapPin } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { soleId } from '../choices/sole-id.ts'
import { KindPicker, useNodeKind } from '../nodes/kind.tsx'
import { NewNodeForm } from '../nodes/new-node-form.tsx'

export default function ManualNodePage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(listLocations, {})
  const kind = useNodeKind()
  return (
    <Page title={t('nodeSetup.manual')} description={t('nodeSetup.manualDescription')}>
      <QueryBoundary query={query}>
        {({ data: locations }) =>
          locations.length > 0 ? (
            <Stack>
              <KindPicker />
              <NewNodeForm key={kind} kind={kind} location={soleId(locations)} />
            </Stack>
          ) : (
            <EmptyState
              icon={MapPin}
              title={t('nodes.needsLocation.title')}
              message={t('nodes.needsLocation.message')}
              action={
                <ButtonLink to="/admin/locations/new" variant="primary">
                  {t('locations.create')}
                </ButtonLink>
              }
            />
          )
        }
      </QueryBoundary>
    </Page>
  )
}
