import { Button } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { FormProps } from './form.tsx'

export interface SubmitLook {
  danger?: boolean
  /** Why the form cannot be sent yet. */
  disabledReason?: string | undefined
}

interface Props extends Omit<FormProps, 'children'>, SubmitLook {
  onCancel: () => void
}

/** The footer of a form in a dialog or side panel. */
export function FormButtons({ form, danger, disabledReason, ...props }: Props): ReactNode {
  const { t } = useTranslation('ui')
  return (
    <>
      {props.actions}
      <Button onClick={props.onCancel}>{t('cancel')}</Button>
      <Button
        type="submit"
        variant={danger ? 'danger' : 'primary'}
        pending={form.pending}
        disabledReason={disabledReason}
      >
        {props.submitLabel}
      </Button>
    </>
  )
}
