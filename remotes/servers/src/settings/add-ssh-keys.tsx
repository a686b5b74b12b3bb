import { addServerSshKeys, listAccountSshKeys, type ServerSshKey, sshKeys } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { DialogForm, MultiSelectField, SshKeysField, useForm } from '@berth/ui'
import { Button, ErrorLine, toast } from '@berth/ui/core'
import { Plus } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

interface Props {
  server: string
  held: readonly ServerSshKey[]
}

const schema = v.object({ chosen: v.array(v.string()), ssh_keys: sshKeys() })

/** The button and its dialog. */
export function AddSshKeys({ server, held }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const [open, setOpen] = useState(false)
  const readOnly = useReadOnlyReason()
  const account = useApiQuery(listAccountSshKeys, {})
  const add = useApiMutation(addServerSshKeys)
  const form = useForm({
    schema,
    defaults: { chosen: [], ssh_keys: '' },
    submit({ chosen, ssh_keys }) {
      const keys = [...chosen, ...v.parse(sshKeys(), ssh_keys)]
      return add.mutateAsync({ params: { server }, body: { ssh_keys: keys.join('\n') } })
    },
    onSuccess() {
      toast.success(t('settings.keys.added'))
      setOpen(false)
    },
  })
  const options = (account.data?.data ?? []).map(({ name, fingerprint, public_key }) => {
    const isHeld = held.some((key) => key.fingerprint === fingerprint)
    const description = isHeld ? t('settings.keys.alreadyAdded') : fingerprint
    return { value: public_key, label: name, description, disabled: isHeld }
  })
  return (
    <>
      <Button variant="primary" icon={Plus} disabledReason={readOnly} onClick={() => setOpen(true)}>
        {t('settings.keys.add')}
      </Button>
      <DialogForm
        form={form}
        open={open}
        onClose={() => setOpen(false)}
        title={t('settings.keys.add')}
        description={t('settings.atNextStart')}
        submitLabel={t('settings.keys.submit')}
      >
        {account.error && <ErrorLine>{errorMessage(account.error)}</ErrorLine>}
        {options.length > 0 && (
          <MultiSelectField
            form={form}
            name="chosen"
            label={t('settings.keys.fromAccount')}
            options={options}
            placeholder={t('settings.keys.choose')}
          />
        )}
        <SshKeysField
          form={form}
          name="ssh_keys"
          label={t('settings.keys.paste')}
          hint={t('settings.keys.pasteHint')}
        />
      </DialogForm>
    </>
  )
}
