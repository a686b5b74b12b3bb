import { type Coterm, getCoterm, listCoterms, type Node, whyNot } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { SelectField } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { choicesOf, type Option } from '../choices/choices.ts'
import type { NodeForm } from '../nodes/node-values.ts'
import { addressOf } from './address.ts'

const NONE = 'none'

function toOption(coterm: Coterm): Option {
  return { value: coterm.id, label: coterm.name, description: addressOf(coterm) }
}

/** A node's choice of coterm. Blank, the panel relays its consoles. */
export function CotermField({ form, saved }: { form: NodeForm; saved?: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [text, onSearch] = useState('')
  const query = useApiQuery(listCoterms, { query: { 'filter[*]': text } })
  const id = saved?.coterm_id ?? null
  const attached = useApiQuery(
    getCoterm,
    { params: { coterm: id ?? '' } },
    { enabled: id !== null },
  )
  const chosen = attached.data && toOption(attached.data.data)
  const { options, ...choices } = choicesOf({ text, onSearch, query, toOption, chosen })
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
      options={text === '' ? [{ value: NONE, label: none }, ...options] : options}
      onChange={clearIfNone}
      optional
    />
  )
}
