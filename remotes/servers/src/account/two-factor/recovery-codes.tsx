import { useBranding, useCurrentUser } from '@berth/sdk'
import { copyText, Stack, useUnsavedGuard } from '@berth/ui'
import { Alert, Button, toast } from '@berth/ui/core'
import { css } from 'goober'
import { Copy, Download } from 'lucide'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'

const sheet = css`
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(max(20ch, 40%), 1fr));
  gap: 8px 16px;
  padding: 16px;
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius);
  background: var(--surface-sunken);
  color: var(--content-strong);
  font-family: var(--font-mono);
  text-align: center;
`

export function RecoveryCodes(props: { codes: string[]; onDone: () => void }): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account.twoFactor.codes' })
  const { email } = useCurrentUser()
  const name = useBranding().app_name
  const lines = props.codes.join('\n')
  const isKept = useRef(false)
  useUnsavedGuard(
    { hasUnsavedChanges: () => !isKept.current },
    { title: t('leaveTitle'), message: t('message'), verb: t('leave'), cancelLabel: t('stay') },
  )

  async function copy(): Promise<void> {
    if (!(await copyText(lines))) return void toast.error(t('copyFailed'))
    isKept.current = true
    toast.success(t('copied'))
  }

  function download(): void {
    isKept.current = true
    const text = `${t('fileHeading', { name, email })}\n\n${lines}\n`
    const link = document.createElement('a')
    link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`
    link.download = `${location.hostname}-recovery-codes.txt`
    link.click()
  }

  return (
    <Stack gap={18}>
      <Alert tone="warning" title={t('title')}>
        {t('message')}
      </Alert>
      <ul className={sheet} aria-label={t('label')}>
        {props.codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </ul>
      <footer>
        <Button icon={Copy} autoFocus onClick={() => void copy()}>
          {t('copy')}
        </Button>
        <Button icon={Download} onClick={download}>
          {t('download')}
        </Button>
        <Button variant="primary" onClick={props.onDone}>
          {t('done')}
        </Button>
      </footer>
    </Stack>
  )
}
