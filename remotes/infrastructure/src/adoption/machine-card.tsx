import { type AdminServer, adoptMachine, flag, vmid } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { ActionCard, CheckboxField, DialogForm, NumberField, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import { Replace } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import * as v from 'valibot'

/** Stricter than the endpoint, where a blank means the present VM. */
const schema = v.object({ vmid: vmid(), takeover: flag() })

export function MachineCard({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const navigate = useNavigate()
  const [open, setOpen] = useState(false)
  const adopt = useApiMutation(adoptMachine)
  const form = useForm({
    schema,
    defaults: { vmid: server.vmid, takeover: false },
    followsDefaults: true,
    async submit(body) {
      const former = server.vmid
      await adopt.mutateAsync({ params: { server: server.uuid }, body })
      toast.success(
        Number(body.vmid) === former
          ? t('adoption.machine.done')
          : t('adoption.machine.replaced', { vmid: former }),
      )
    },
    onSuccess() {
      setOpen(false)
      return navigate(`/admin/servers/${server.id}`)
    },
  })
  const isBusy = server.operation?.finished_at === null
  return (
    <>
      <ActionCard
        title={t('fields.vmid')}
        description={t('adoption.machine.help', { vmid: server.vmid })}
        actions={[
          {
            label: t('adoption.machine.verb'),
            icon: Replace,
            disabledReason: isBusy ? t('adoption.machine.busy') : undefined,
            onSelect: () => setOpen(true),
          },
        ]}
      />
      <DialogForm
        form={form}
        open={open}
        onClose={() => setOpen(false)}
        title={t('adoption.machine.title', { name: server.name })}
        description={t('adoption.machine.message', { vmid: server.vmid })}
        submitLabel={t('adoption.adoptVm')}
      >
        <NumberField
          form={form}
          name="vmid"
          label={t('fields.vmid')}
          hint={t('adoption.machine.hint')}
        />
        <CheckboxField
          form={form}
          name="takeover"
          label={t('adoption.takeover.label')}
          hint={t('adoption.takeover.hint')}
        />
      </DialogForm>
    </>
  )
}
