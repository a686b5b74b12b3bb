import { getPasswordStatus } from '@berth/contracts'
import { useApiQuery, useCurrentUser } from '@berth/sdk'
import { type FieldProps, PasswordField, TextLink } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

interface Props<Values extends Record<string, unknown>>
  extends Pick<FieldProps<Values>, 'form' | 'name'> {
  /** Why it is asked for. */
  hint?: string
  autoFocus?: boolean
}

export function CurrentPasswordField<Values extends Record<string, unknown>>({
  hint,
  ...field
}: Props<Values>): ReactNode {
  const { t } = useTranslation('servers')
  return (
    <PasswordField
      {...field}
      label={t('account.currentPassword')}
      hint={
        <>
          {hint} <UnknownPassword />
        </>
      }
      autoComplete="current-password"
    />
  )
}

/** A billing system's users were never told theirs. */
function UnknownPassword(): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account.unknownPassword' })
  const canSet = useApiQuery(getPasswordStatus, {}).data?.data.needs_current === false
  const mayUseBilling = !useCurrentUser().root_admin
  return (
    <>
      {t(mayUseBilling && !canSet ? 'viaBilling' : 'question')}{' '}
      <TextLink to={canSet ? '/account/security' : '/auth/forgot-password'}>
        {t(canSet ? 'set' : 'ask')}
      </TextLink>
    </>
  )
}
