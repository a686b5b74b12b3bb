import type { Server } from '@berth/contracts'
import { RetryButton, useFailure } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { useQuery } from '@tanstack/react-query'
import { RotateCw } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Few installs fail, so a server's pages do not carry the form's code. */
export function RetryInstallation({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const code = useQuery({
    queryKey: ['servers.retry-form'],
    queryFn: () => import('./retry-form.tsx'),
    staleTime: 'static',
  })
  const failure = useFailure(code)
  if (code.data) return <code.data.RetryForm server={server} />
  if (failure) return <RetryButton query={code} />
  return (
    <Button size="small" icon={RotateCw} pending>
      {t('retry.submit')}
    </Button>
  )
}
