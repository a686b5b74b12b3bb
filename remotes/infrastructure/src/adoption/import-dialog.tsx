import { type ImportResult, id, importMachines, type UnmanagedMachine } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { CheckboxField, DialogForm, type FieldProps, SelectField, useForm } from '@berth/ui'
import { Fragment, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { useOwnerChoices } from '../choices/owners.ts'
import { nameOf } from './machines.ts'

const schema = v.object({
  everyone: v.unknown(),
  machines: v.array(v.object({ vmid: v.number(), user_id: id(), takeover: v.boolean() })),
})
type Values = v.InferInput<typeof schema>

interface Props {
  node: number
  machines: UnmanagedMachine[]
  open: boolean
  onClose: () => void
  onDone: (results: ImportResult[]) => void
}

export function ImportDialog({ node, machines, open, onClose, onDone }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const adopt = useApiMutation(importMachines)
  const form = useForm({
    schema,
    defaults: {
      everyone: null,
      machines: machines.map(({ vmid }) => ({ vmid, user_id: '', takeover: false })),
    },
    submit: (body) => adopt.mutateAsync({ params: { node }, body }),
    onSuccess: ({ data }) => onDone(data),
  })

  function giveAllToOne(): void {
    const owner = Number(form.getValues('everyone'))
    for (const index of machines.keys()) {
      form.setValue(`machines.${index}.user_id`, owner, { shouldValidate: true })
    }
  }

  const count = machines.length
  return (
    <DialogForm
      form={form}
      open={open}
      onClose={onClose}
      title={t('adoption.import.title', { count })}
      description={t('adoption.import.description')}
      submitLabel={t('adoption.adoptCount', { count })}
    >
      {count > 1 && (
        <OwnerField
          form={form}
          name="everyone"
          label={t('adoption.import.everyone')}
          onChange={giveAllToOne}
          optional
        />
      )}
      {machines.map((machine, index) => {
        const which = { name: nameOf(machine), vmid: machine.vmid }
        return (
          <Fragment key={machine.vmid}>
            <OwnerField
              form={form}
              name={`machines.${index}.user_id`}
              label={t('adoption.import.owner', which)}
            />
            {machine.marker === 'other_installation' && (
              <CheckboxField
                form={form}
                name={`machines.${index}.takeover`}
                label={t('adoption.takeover.named', which)}
                hint={t('adoption.takeover.hint')}
              />
            )}
          </Fragment>
        )
      })}
    </DialogForm>
  )
}

function OwnerField(props: FieldProps<Values>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const owners = useOwnerChoices(Number(props.form.watch(props.name)) || null)
  return <SelectField {...props} placeholder={t('newServer.chooseOwner')} {...owners} />
}
