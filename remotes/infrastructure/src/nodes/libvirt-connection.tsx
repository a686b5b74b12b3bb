import { type Node, prepareNodeKey } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { CheckboxField, FieldRow, Inline, NumberField, TextField } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { KeyRound } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { HostField } from '../host-field.tsx'
import { OwnKeyField, ViaField } from './libvirt-fields.tsx'
import type { NodeForm } from './node-values.ts'
import { AuthorizeKey } from './ssh-commands.tsx'

interface Props {
  form: NodeForm
  saved?: Node
}

export function LibvirtConnection({ form, saved }: Props): ReactNode {
  return (
    <>
      <ViaField form={form} name="via" isLocalNode={saved?.via === 'local'} />
      {form.watch('via') !== 'local' && <SshFields form={form} saved={saved} />}
    </>
  )
}

function SshFields({ form, saved }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [fqdn, port, typedUser, ownKey] = form.watch([
    'fqdn',
    'port',
    'ssh_user',
    'ssh_private_key',
  ])
  const user = typedUser || 'root'
  const storedKey = saved?.ssh_public_key
  const isMoved = fqdn !== saved?.fqdn || String(port) !== String(saved?.port)
  return (
    <>
      <HostField form={form} label={t('nodes.fqdn')} hint={t('nodes.form.fqdnHint_libvirt')} />
      <FieldRow>
        <TextField
          form={form}
          name="ssh_user"
          label={t('nodes.ssh.user')}
          hint={t('nodes.ssh.userHint')}
          mono
        />
        <NumberField form={form} name="port" label={t('nodes.port')} mono />
      </FieldRow>
      <TextField
        form={form}
        name="ssh_host_key"
        label={t('nodes.ssh.hostKey')}
        hint={t('nodes.ssh.hostKeyHint')}
        mono
      />
      {!ownKey && storedKey && isMoved && (
        <CheckboxField
          form={form}
          name="keep_ssh_key"
          label={t('nodes.ssh.keepKey')}
          hint={t('nodes.ssh.keepKeyHint')}
        />
      )}
      {!ownKey && storedKey && <AuthorizeKey publicKey={storedKey} user={user} />}
      {!ownKey && !storedKey && <NewKey key={`${fqdn} ${port}`} form={form} user={user} />}
      <OwnKeyField form={form} name="ssh_private_key" hasStoredKey={Boolean(storedKey)} />
    </>
  )
}

/** On request only: each address gets a key of its own, and so would each one half typed. */
function NewKey({ form, user }: { form: NodeForm; user: string }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const prepare = useApiMutation(prepareNodeKey)
  if (prepare.data) return <AuthorizeKey publicKey={prepare.data.data.public_key} user={user} />

  function show(): void {
    const [fqdn = '', port] = form.getValues(['fqdn', 'port'])
    prepare.mutate({ body: { fqdn, port } }, { onError: form.showError })
  }

  return (
    <Inline>
      <Button icon={KeyRound} pending={prepare.isPending} onClick={show}>
        {t('nodes.ssh.showKey')}
      </Button>
    </Inline>
  )
}
