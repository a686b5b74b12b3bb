import {
  listServerSshKeys,
  removeServerSshKey,
  type Server,
  type ServerSshKey,
} from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { CopyButton, Muted, QueryBoundary, Row, Rows } from '@berth/ui'
import { confirm, IconButton, toast } from '@berth/ui/core'
import { KeyRound, Trash2 } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Setting } from '../setting.tsx'
import { AddSshKeys } from './add-ssh-keys.tsx'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

export function SshKeys({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const query = useApiQuery(listServerSshKeys, { params: { server: server.id } })
  return (
    <Setting area="settings" name="keys">
      <QueryBoundary query={query}>
        {({ data: keys }) => (
          <>
            {keys.length === 0 ? (
              <p>{t('settings.keys.none')}</p>
            ) : (
              <Rows label={t('settings.keys.title')}>
                {keys.map((key) => (
                  <KeyRow key={key.fingerprint} server={server.id} sshKey={key} />
                ))}
              </Rows>
            )}
            {keys.length > 0 && <Muted>{t('settings.keys.note')}</Muted>}
            <footer>
              <AddSshKeys server={server.id} held={keys} />
            </footer>
          </>
        )}
      </QueryBoundary>
    </Setting>
  )
}

function KeyRow({ server, sshKey }: { server: string; sshKey: ServerSshKey }): ReactNode {
  const { t } = useTranslation('servers')
  const readOnly = useReadOnlyReason()
  const removal = useApiMutation(removeServerSshKey)
  const { comment, type, fingerprint, public_key } = sshKey
  const name = comment || type

  function remove(): Promise<boolean> {
    return confirm({
      title: t('settings.keys.removeTitle', { name }),
      message: t('settings.keys.removeMessage'),
      verb: t('settings.keys.removeVerb'),
      async action() {
        await removal.mutateAsync({ params: { server, fingerprint } })
        toast.success(t('settings.keys.removed', { name }))
      },
    })
  }

  return (
    <Row icon={KeyRound} name={name} detail={<code>{fingerprint}</code>}>
      <CopyButton text={public_key} label={t('settings.keys.copy', { name })} />
      <IconButton
        size="small"
        icon={Trash2}
        disabledReason={readOnly}
        label={t('settings.keys.remove', { name })}
        onClick={() => void remove()}
      />
    </Row>
  )
}
