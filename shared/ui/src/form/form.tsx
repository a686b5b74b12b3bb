import { Button, ButtonLink, cx } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { To } from 'react-router'
import { Stack } from '../layout/arrange.tsx'
import { boxClass } from '../layout/box-class.ts'
import { FormProblems } from './form-problems.tsx'
import type { FormStatus } from './use-form.ts'
import { useUnsavedGuard } from './use-unsaved-guard.ts'

const sheet = css`
  max-width: 960px;
  & > div { padding: 26px min(28px, var(--gutter)) 30px; }
  & > footer {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 8px;
    padding: 14px min(28px, var(--gutter));
    border-top: 1px solid var(--stroke-default);
    border-radius: 0 0 var(--radius-large) var(--radius-large);
    background: var(--surface-sunken);
  }
`

export interface FormProps {
  form: FormStatus
  /** A verb and a noun: "Create server". */
  submitLabel: string
  /** More buttons for the footer. */
  actions?: ReactNode
  children: ReactNode
}

/** A long form, on a page of its own. */
export function Form({ form, ...props }: FormProps & { cancelTo?: To }): ReactNode {
  const { t } = useTranslation('ui')
  useUnsavedGuard(form)
  return (
    <form className={cx(boxClass, sheet)} noValidate onSubmit={form.submit}>
      <Stack gap={18}>
        <FormProblems form={form} />
        {props.children}
      </Stack>
      <footer>
        {props.actions}
        {props.cancelTo && <ButtonLink to={props.cancelTo}>{t('cancel')}</ButtonLink>}
        <Button type="submit" variant="primary" pending={form.pending}>
          {props.submitLabel}
        </Button>
      </footer>
    </form>
  )
}
