import { createConsoleSession, type Server } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { EmptyState, toastFailure } from '@berth/ui'
import { Button, toast } from '@berth/ui/core'
import { AppWindow, ExternalLink } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { pageOf } from './gateway.ts'
import { useConsoleType } from './type-switch.tsx'

/** For a gateway that shows consoles only on its own page. */
export function OwnWindow({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const type = useConsoleType()
  const create = useApiMutation(createConsoleSession)

  async function open(): Promise<void> {
    // Before the request, while the browser still counts it as the user's own doing.
    const tab = window.open()
    if (!tab) return void toast.error(t('console.ownWindow.blocked'))
    tab.opener = null
    try {
      const { data } = await create.mutateAsync({ params: { server: server.uuid }, body: { type } })
      tab.location.replace(pageOf(data, type) ?? location.href)
    } catch (error) {
      tab.close()
      toastFailure(error)
    }
  }

  return (
    <EmptyState
      bare
      icon={AppWindow}
      title={t('console.ownWindow.title')}
      message={t('console.ownWindow.message')}
      action={
        <Button variant="primary" icon={ExternalLink} pending={create.isPending} onClick={open}>
          {t('console.ownWindow.open')}
        </Button>
      }
    />
  )
}
