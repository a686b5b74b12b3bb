import { CopyBlock } from '@berth/ui'
import { Button, Dialog } from '@berth/ui/core'
import { Terminal } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

interface Props {
  /** The button's text. */
  verb: string
  /** Also the button's name, so it starts with the verb. */
  title: string
  description: string
  command: string
}

/** The panel never writes to the store, so a change of pins is a command to take away. */
export function CommandButton({ verb, title, description, command }: Props): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.command' })
  const [open, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button
        size="small"
        variant="ghost"
        icon={Terminal}
        aria-label={title}
        onClick={() => setOpen(true)}
      >
        {verb}
      </Button>
      <Dialog
        open={open}
        onClose={close}
        title={title}
        description={`${description} ${t('where')}`}
        actions={<Button onClick={close}>{t('close')}</Button>}
      >
        <CopyBlock text={command} label={t('copy')} shell />
      </Dialog>
    </>
  )
}
