import { listServerIsos, mountIso, type Server, type ServerIso, unmountIso } from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { Badge, formatBytes, Muted, QueryBoundary, Row, Rows, toastFailure } from '@berth/ui'
import { Button, toast } from '@berth/ui/core'
import { Disc3 } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Setting } from '../setting.tsx'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'
import { BootFromIso } from './boot-from-iso.tsx'

export function Isos({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const query = useApiQuery(listServerIsos, { params: { server: server.id } })
  return (
    <Setting area="settings" name="isos">
      <QueryBoundary query={query}>
        {({ data: isos }) =>
          isos.length === 0 ? (
            <Muted>{t('settings.isos.none')}</Muted>
          ) : (
            <Rows label={t('settings.isos.title')}>
              {isos.map((iso) => (
                <IsoRow key={iso.uuid} server={server.id} iso={iso} />
              ))}
            </Rows>
          )
        }
      </QueryBoundary>
    </Setting>
  )
}

function IsoRow({ server, iso }: { server: string; iso: ServerIso }): ReactNode {
  const { t } = useTranslation('servers')
  const readOnly = useReadOnlyReason()
  const changes = { mount: useApiMutation(mountIso), unmount: useApiMutation(unmountIso) }
  const { uuid, name, mounted } = iso
  const action = mounted ? 'unmount' : 'mount'

  async function toggle(): Promise<void> {
    try {
      await changes[action].mutateAsync({ params: { server, iso: uuid } })
      toast.success(t(`settings.isos.${action}.done`, { name }))
    } catch (error) {
      toastFailure(error, t(`settings.isos.${action}.failed`, { name }))
    }
  }

  return (
    <Row
      icon={Disc3}
      name={name}
      badge={mounted && <Badge tone="success">{t('settings.isos.mounted')}</Badge>}
      detail={formatBytes(iso.size)}
    >
      {mounted && <BootFromIso server={server} name={name} />}
      <Button
        size="small"
        aria-label={t(`settings.isos.${action}.label`, { name })}
        disabledReason={readOnly}
        pending={changes[action].isPending}
        onClick={() => void toggle()}
      >
        {t(`settings.isos.${action}.verb`)}
      </Button>
    </Row>
  )
}
