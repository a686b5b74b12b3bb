import type { AdminServer } from '@berth/contracts'
import { Button } from '@berth/ui/core'
import { ArrowRightLeft } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { MoveDialog } from './move-dialog.tsx'

export function MoveButton({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button
        icon={ArrowRightLeft}
        disabledReason={server.moving_to ? t('moves.alreadyMoving') : undefined}
        onClick={() => setOpen(true)}
      >
        {t('moves.open')}
      </Button>
      <MoveDialog server={server} open={open} onClose={() => setOpen(false)} />
    </>
  )
}
