import { type Coterm, getCoterm, listCoterms, type Node, whyNot } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { SelectField, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { NodeForm } from '../nodes/node-values.ts'
import { addressOf } from './address.ts'

const NONE = 'none'

function toOption(coterm: Coterm): SelectOption<number> {
  return { value: coterm.id, label: coterm.name, description: addressOf(coterm) }
}

/** A node's choice of coterm. Blank, the panel relays its consoles. */
export function CotermField({ form, saved }: { form: NodeForm; saved?: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const id = saved?.coterm_id ?? null
  const attached = useApiQuery(
    getCoterm,
    { params: { coterm: id ?? '' } },
    { enabled: id !== null },
  )
  const { choices } = useChoices(listCoterms, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: [attached.data && toOption(attached.data.data)],
  })
  const obstacle = saved && whyNot(saved, 'coterm')
  const none = t('coterms.field.none')

  function clearIfNone(): void {
    if (form.getValues('coterm_id') === NONE)
      form.setValue('coterm_id', null, { shouldDirty: true })
  }

  return (
    <SelectField
      {...choices}
      form={form}
      name="coterm_id"
      label={t('coterms.field.label')}
      hint={obstacle ?? (form.watch('driver') === 'libvirt' ? undefined : t('coterms.field.hint'))}
      disabled={obstacle !== undefined}
      placeholder={none}
      options={
        form.watch('coterm_id')
          ? [...choices.options, { value: NONE, label: none }]
          : choices.options
      }
      onChange={clearIfNone}
      optional
    />
  )
}
