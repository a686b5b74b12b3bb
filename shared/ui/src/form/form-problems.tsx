import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import type { FormStatus } from './use-form.ts'
import { bringIntoView } from '../layout/bring-into-view.ts'

/** The errors that belong to no field. The kit's forms show them; a hand-built one must too. */
export function FormProblems({ form }: { form: FormStatus }): ReactNode {
  if (form.problems.length === 0) return null
  return (
    <div ref={bringIntoView}>
      <Alert tone="danger">
        {form.problems.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </Alert>
    </div>
  )
}
