import { CopyBlock, Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const PRINT_HOST_KEYS = 'cat /etc/ssh/ssh_host_*_key.pub | ssh-keygen -lf -'

export function CompareHostKey(): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <Stack gap={8}>
      <p>{t('nodes.ssh.compare')}</p>
      <CopyBlock shell text={PRINT_HOST_KEYS} label={t('nodeSetup.copyCommand')} />
    </Stack>
  )
}

/** The line starts with a break of its own, in case the file ends without one. */
export function AuthorizeKey({ publicKey, user }: { publicKey: string; user: string }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const command = `(umask 077; mkdir -p ~/.ssh; printf '\\n%s\\n' '${publicKey} berth' >> ~/.ssh/authorized_keys)`
  return (
    <Stack gap={8}>
      <p>{t('nodes.ssh.authorize', { user })}</p>
      <CopyBlock shell text={command} label={t('nodes.ssh.copyAuthorize')} />
    </Stack>
  )
}
