import { type BootDevice, listBootDevices, type Server, setBootOrder } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { QueryBoundary, useUnsavedGuard } from '@berth/ui'
import { Alert, Button, toast } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Setting } from '../setting.tsx'
import { arrange, type Arrangement, bootOrderOf } from './arrangement.ts'
import { BootDevices } from './boot-devices.tsx'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

export function BootOrder({ server }: { server: Server }): ReactNode {
  const query = useApiQuery(listBootDevices, { params: { server: server.id } })
  return (
    <Setting area="settings" name="boot">
      <QueryBoundary query={query}>
        {({ data }) => <Editor server={server.id} saved={data} reload={query.refetch} />}
      </QueryBoundary>
    </Setting>
  )
}

interface Props {
  server: string
  saved: BootDevice[]
  reload: () => Promise<unknown>
}

function Editor({ server, saved, reload }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const readOnly = useReadOnlyReason()
  const change = useApiMutation(setBootOrder)
  const [draft, setDraft] = useState<Arrangement | null>(null)
  const devices = draft ? arrange(saved, draft) : saved
  const order = bootOrderOf(devices)
  const isChanged = order.join() !== bootOrderOf(saved).join()
  useUnsavedGuard({ hasUnsavedChanges: () => isChanged })

  function save(): void {
    change.mutate(
      { params: { server }, body: { order } },
      {
        onSuccess() {
          toast.success(t('settings.boot.saved'))
          // Dropped any sooner, the draft would give way to the old order for a moment.
          void reload().then(() => setDraft((latest) => (latest === draft ? null : latest)))
        },
      },
    )
  }

  const obstacle = order.length === 0 ? 'noDevice' : !isChanged && 'unchanged'
  return (
    <>
      {change.error && <Alert tone="danger">{errorMessage(change.error)}</Alert>}
      <BootDevices devices={devices} onChange={setDraft} />
      <footer>
        <Button
          variant="primary"
          pending={change.isPending}
          disabledReason={readOnly ?? (obstacle ? t(`settings.boot.${obstacle}`) : undefined)}
          onClick={save}
        >
          {t('settings.boot.submit')}
        </Button>
      </footer>
    </>
  )
}
