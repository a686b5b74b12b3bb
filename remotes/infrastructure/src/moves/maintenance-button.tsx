import { endMaintenance, type Node, startMaintenance } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { DialogForm, RadioField, useForm } from '@berth/ui'
import { Button, confirm, toast } from '@berth/ui/core'
import { Wrench } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

/** Starts the node's maintenance, or ends it. One button, so that it keeps the focus. */
export function MaintenanceButton({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'maintenance' })
  const [open, setOpen] = useState(false)
  const params = { node: node.id }
  const start = useApiMutation(startMaintenance)
  const end = useApiMutation(endMaintenance)
  const form = useForm({
    schema: startMaintenance.body,
    defaults: { moves_servers: true },
    submit: (body) => start.mutateAsync({ params, body }),
    onSuccess: () => setOpen(false),
  })

  function askToEnd(): void {
    void confirm({
      title: t('end.title', { name: node.name }),
      message: t('end.message'),
      verb: t('end.verb'),
      danger: false,
      async action() {
        await end.mutateAsync({ params })
        toast.success(t('end.done', { name: node.name }))
      },
    })
  }

  return (
    <>
      <Button icon={Wrench} onClick={node.maintenance ? askToEnd : () => setOpen(true)}>
        {t(node.maintenance ? 'end.verb' : 'start.verb')}
      </Button>
      <DialogForm
        form={form}
        open={open}
        onClose={() => setOpen(false)}
        title={t('start.title', { name: node.name })}
        description={t('hint')}
        submitLabel={t('start.verb')}
      >
        <RadioField
          form={form}
          name="moves_servers"
          label={t('start.servers')}
          options={[
            {
              value: true,
              label: t('start.move'),
              description: t('start.moveHint', { location: node.location_short_code }),
            },
            { value: false, label: t('start.keep'), description: t('start.keepHint') },
          ]}
        />
      </DialogForm>
    </>
  )
}
