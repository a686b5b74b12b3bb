import { Dialog } from '@berth/ui/core'
import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { FormButtons, type SubmitLook } from './form-buttons.tsx'
import { FormProblems } from './form-problems.tsx'
import type { SidePanelFormProps } from './side-panel-form.tsx'

interface Props extends SidePanelFormProps, SubmitLook {
  open: boolean
}

/** For a field or two. It starts afresh each time it opens. */
export function DialogForm(props: Props): ReactNode {
  const { form, open } = props
  const clear = useEffectEvent(form.clear)
  useEffect(() => {
    if (open) clear()
  }, [open])

  function close(): void {
    if (!form.pending) props.onClose()
  }

  return (
    <Dialog
      role={props.danger ? 'alertdialog' : 'dialog'}
      open={open}
      onClose={close}
      title={props.title}
      description={props.description}
      onSubmit={props.disabledReason ? (event) => event.preventDefault() : form.submit}
      actions={<FormButtons {...props} onCancel={close} />}
    >
      <FormProblems form={form} />
      {props.children}
    </Dialog>
  )
}
