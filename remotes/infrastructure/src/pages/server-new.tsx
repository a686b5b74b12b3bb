import { listNodes } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Page, parseId, QueryBoundary, Segmented } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { HardDrive } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation, useNavigate, useSearchParams } from 'react-router'
import { AdoptServerForm } from '../adoption/adopt-server-form.tsx'
import { soleId } from '../choices/sole-id.ts'
import { NewServerForm } from '../new-server/new-server-form.tsx'

const MODES = ['install', 'adopt'] as const
/** A path each, so that switching asks before it drops what was typed. */
const PATHS = { install: '/admin/servers/new', adopt: '/admin/servers/new/adopt' }

export default function NewServerPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const [search] = useSearchParams()
  const adopts = useLocation().pathname.includes(PATHS.adopt)
  const ServerForm = adopts ? AdoptServerForm : NewServerForm

  function switchTo(mode: keyof typeof PATHS): void {
    void navigate({ pathname: PATHS[mode], search: search.toString() }, { replace: true })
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
