import { confirmEmail, getMailStatus, mailEmailLink } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery, useCurrentUser } from '@berth/sdk'
import { Alert, Button, toast } from '@berth/ui/core'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocation, useNavigate } from 'react-router'

/** Uses the mailed link that opened the page, if one did. Until then it says what a new e-mail lacks. */
export function ConfirmEmail(): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account.confirmEmail' })
  const { email, email_unconfirmed } = useCurrentUser()
  const sendsMail = useApiQuery(getMailStatus, {}).data?.data.enabled
  const resend = useApiMutation(mailEmailLink)
  const { mutate: confirm, error, reset } = useApiMutation(confirmEmail)
  const token = useLocation().hash.slice(1)
  const navigate = useNavigate()

  useEffect(() => {
    if (!token) return
    void navigate({ hash: '' }, { replace: true })
    confirm({ body: { token } }, { onSuccess: () => void toast.success(t('done')) })
  }, [token, navigate, confirm, t])

  function mailAnother(): void {
    reset()
    resend.mutate({}, { onSuccess: () => void toast.success(t('resent')) })
  }

  const failure = error ?? resend.error
  const action = email_unconfirmed && sendsMail && (
    <Button size="small" pending={resend.isPending} onClick={mailAnother}>
      {t('resend')}
    </Button>
  )
  if (failure) {
    return (
      <Alert tone="danger" title={t('failed')} action={action}>
        {errorMessage(failure)}
      </Alert>
    )
  }
  if (!email_unconfirmed || sendsMail === undefined) return null
  return (
    <Alert tone="warning" title={t('title')} action={action}>
      {t(sendsMail ? 'byMail' : 'byProvider', { email })}
    </Alert>
  )
}
