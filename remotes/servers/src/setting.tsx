import { Card, type FormModel, FormProblems, FormSection, useUnsavedGuard } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useReadOnlyReason } from './server/use-read-only-reason.ts'

const card = css`
  max-width: 960px;
  && { padding: 24px min(28px, var(--gutter)); }
  footer { display: flex; flex-wrap: wrap; justify-content: end; gap: 8px; }
`

interface Props {
  /** Its texts are under `<area>.<name>`. */
  area?: 'account' | 'settings'
  name: string
  children: ReactNode
}

export function Setting({ area = 'account', name, children }: Props): ReactNode {
  const { t } = useTranslation('servers')
  return (
    <Card className={card}>
      <FormSection
        title={t(`${area}.${name}.title`)}
        description={t(`${area}.${name}.description`)}
      >
        {children}
      </FormSection>
    </Card>
  )
}

/** A setting with its own button. One to a page, since the router allows one guard. */
export function SettingForm<Values extends Record<string, unknown>>(
  props: Props & { form: FormModel<Values> },
): ReactNode {
  useUnsavedGuard(props.form)
  return <ActionForm {...props} />
}

/** For an action, whose fields are not worth guarding. */
export function ActionForm<Values extends Record<string, unknown>>(
  props: Props & { form: FormModel<Values>; danger?: boolean },
): ReactNode {
  const { t } = useTranslation('servers')
  const { area = 'account', name, form } = props
  const readOnly = useReadOnlyReason()
  return (
    <form noValidate aria-label={t(`${area}.${name}.title`)} onSubmit={form.submit}>
      <Setting area={area} name={name}>
        <FormProblems form={form} />
        {props.children}
        <footer>
          <Button
            type="submit"
            variant={props.danger ? 'danger' : 'primary'}
            pending={form.pending}
            // A server's name is only in the panel.
            disabledReason={name === 'name' ? undefined : readOnly}
          >
            {t(`${area}.${name}.submit`)}
          </Button>
        </footer>
      </Setting>
    </form>
  )
}
