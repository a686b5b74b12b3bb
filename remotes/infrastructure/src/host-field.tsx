import { parseNodeAddress } from '@berth/contracts'
import { type FormModel, TextField } from '@berth/ui'
import type { ReactNode } from 'react'

type Values = { fqdn?: string; port?: unknown }

interface Props<V extends Values> {
  form: FormModel<V>
  label: string
  hint: string
  /** Told whether a pasted URL was an https:// one. */
  onUrl?: (isSecure: boolean) => void
}

/** A form's `fqdn`. It takes a pasted URL or `host:port` apart, and moves the port to `port`. */
export function HostField<V extends Values>({ onUrl, ...props }: Props<V>): ReactNode {
  const { form } = props as unknown as Props<Values>

  // Not while typing, when the “:8” of “:8006” is already a port.
  function takeApart(): void {
    const typed = form.getValues('fqdn')?.trim() ?? ''
    const [, scheme, port] = /^(https?:\/\/)?[^:/]+(:\d+)?(?:\/|$)/i.exec(typed) ?? []
    const address = (scheme ?? port) && parseNodeAddress(typed)
    if (!address) return
    const isSecure = scheme?.toLowerCase() === 'https://'
    const options = { shouldDirty: true, shouldValidate: true }
    form.setValue('fqdn', address.host, options)
    if (port ?? isSecure) form.setValue('port', address.port, options)
    if (scheme) onUrl?.(isSecure)
  }

  return (
    <div
      role="presentation"
      onBlur={takeApart}
      onKeyDown={({ key }) => key === 'Enter' && takeApart()}
    >
      <TextField {...props} form={form} name="fqdn" mono />
    </div>
  )
}
