import type { ReactNode } from 'react'
import { SidePanel } from '../layout/side-panel.tsx'
import { FormButtons } from './form-buttons.tsx'
import type { FormProps } from './form.tsx'
import { FormProblems } from './form-problems.tsx'
import { useUnsavedGuard } from './use-unsaved-guard.ts'

export interface SidePanelFormProps extends FormProps {
  title: string
  description?: ReactNode
  /** Usually goes back to the list's address. */
  onClose: () => unknown
}

/** A `SidePanel` that asks before it drops unsaved changes. */
export function SidePanelForm(props: SidePanelFormProps): ReactNode {
  const { form, title } = props
  const guard = useUnsavedGuard(form)

  function close(): void {
    if (!form.pending) void guard(props.onClose)
  }

  return (
    <SidePanel
      title={title}
      description={props.description}
      onClose={close}
      onSubmit={form.submit}
      actions={<FormButtons {...props} onCancel={close} />}
    >
      <FormProblems form={form} />
      {props.children}
    </SidePanel>
  )
}
