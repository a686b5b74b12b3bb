import { listNodes } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, parseId, QueryBoundary, Segmented } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { HardDrive } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'react-router'
import { AdoptServerForm } from '../adoption/adopt-server-form.tsx'
import { soleId } from '../choices/choices.ts'
import { NewServerForm } from '../new-server/new-server-form.tsx'

const MODES = ['install', 'adopt'] as const

export default function NewServerPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [search, setSearch] = useSearchParams()
  const adopts = search.has('adopt')
  const ServerForm = adopts ? AdoptServerForm : NewServerForm

  function switchTo(mode: 'install' | 'adopt'): void {
    const next = new URLSearchParams(search)
    if (mode === 'adopt') next.set('adopt', '1')
    else next.delete('adopt')
    setSearch(next, { replace: true })
  }

  const query = useApiQuery(listNodes, {})
  return (
    <Page
      title={t('servers.create')}
      description={t(adopts ? 'adoption.form.description' : 'newServer.description')}
      actions={
        <Segmented
          label={t('adoption.form.mode')}
          options={MODES.map((value) => ({ value, label: t(`adoption.form.${value}`) }))}
          value={adopts ? 'adopt' : 'install'}
          onChange={switchTo}
        />
      }
    >
      <QueryBoundary query={query}>
        {({ data: nodes }) =>
          nodes.length > 0 ? (
            <ServerForm
              node={parseId(search.get('node')) ?? soleId(nodes)}
              owner={parseId(search.get('user'))}
            />
          ) : (
            <EmptyState
              icon={HardDrive}
              title={t('newServer.needsNode.title')}
              message={t('newServer.needsNode.message')}
              action={
                <ButtonLink to="/admin/nodes/new" variant="primary">
                  {t('nodes.add')}
                </ButtonLink>
              }
            />
          )
        }
      </QueryBoundary>
    </Page>
  )
}
