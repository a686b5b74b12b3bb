import {
  discoverNodes,
  formatNodeAddress,
  optional,
  parseSshAddress,
  prepareNodeKey,
  privateKey,
  readNodeHostKey,
  sshAddress,
  sshUser,
} from '@berth/contracts'
import { callApi } from '@berth/sdk'
import { FieldRow, Form, FormSection, Properties, Stack, TextField, useForm } from '@berth/ui'
import { confirm } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import { Fingerprint } from '../nodes/fingerprint.tsx'
import { OwnKeyField, ViaField } from '../nodes/libvirt-fields.tsx'
import { AuthorizeKey, CompareHostKey } from '../nodes/ssh-commands.tsx'
import type { Access, Visit } from './access.ts'
import { renameErrors } from './rename-errors.ts'

const unused = v.optional(v.unknown())

const schema = v.variant('via', [
  v.object({
    via: v.literal('ssh'),
    address: sshAddress(),
    ssh_user: sshUser(),
    ssh_private_key: optional(privateKey()),
  }),
  v.object({ via: v.literal('local'), address: unused, ssh_user: unused, ssh_private_key: unused }),
])

/** An SSH server whose host key the admin has compared, and the key that Berth has for it. */
interface Trusted {
  fqdn: string
  port: number
  hostKey: string
  publicKey: string
}

/** Over SSH it is sent twice: to trust the host, and again once that knows Berth's key. */
export function LibvirtForm({ onConnected }: { onConnected: (visit: Visit) => void }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [lastTrusted, setTrusted] = useState<Trusted | null>(null)
  const form = useForm({
    schema,
    defaults: { via: 'ssh', address: '', ssh_user: 'root', ssh_private_key: '' },
    async submit(values): Promise<Visit | null> {
      if (values.via === 'local') return visit({ driver: 'libvirt', via: 'local' })
      const trusted = trustedAt(values.address)
      if (!trusted) return trust(values.address).then(() => null)
      const { fqdn, port, hostKey: ssh_host_key } = trusted
      const { ssh_user, ssh_private_key } = values
      return visit({ driver: 'libvirt', fqdn, port, ssh_user, ssh_host_key, ssh_private_key })
    },
    isSaved: (reply) => reply !== null,
    onSuccess: (reply) => reply && onConnected(reply),
  })

  function trustedAt(typed: unknown): Trusted | null {
    const address = parseSshAddress(String(typed))
    return address?.host === lastTrusted?.fqdn && address?.port === lastTrusted?.port
      ? lastTrusted
      : null
  }

  async function trust(typed: string): Promise<void> {
    const address = v.parse(sshAddress(), typed)
    const body = { fqdn: address.host, port: address.port }
    const { fingerprint } = (await callApi(readNodeHostKey, { body })).data
    await confirm({
      title: t('nodeSetup.certificate.title', { address: formatNodeAddress(address) }),
      message: t('nodeSetup.hostKey.message'),
      verb: t('nodeSetup.hostKey.verb'),
      danger: false,
      extra: (
        <Stack>
          <Properties
            items={[{ label: t('nodes.ssh.hostKey'), value: <Fingerprint value={fingerprint} /> }]}
          />
          <CompareHostKey />
        </Stack>
      ),
      async action() {
        const { data } = await callApi(prepareNodeKey, { body })
        setTrusted({ ...body, hostKey: fingerprint, publicKey: data.public_key })
      },
    })
  }

  async function visit(access: Access): Promise<Visit> {
    const { data } = await callApi(discoverNodes, { body: access }).catch(
      renameErrors((path) => {
        // The host now shows another key, which must be compared afresh.
        if (path === 'ssh_host_key') setTrusted(null)
        return path === 'ssh_private_key' ? path : ''
      }),
    )
    return { access, discovery: data }
  }

  function takeUserFromAddress(): void {
    const user = parseSshAddress(String(form.getValues('address')))?.user
    if (user) form.setValue('ssh_user', user, { shouldValidate: true })
  }

  const isSsh = form.watch('via') === 'ssh'
  const trusted = isSsh ? trustedAt(form.watch('address')) : null
  const verb = isSsh && !trusted ? 'nodeSetup.hostKey.read' : 'nodeSetup.connect.verb'
  return (
    <Form form={form} submitLabel={t(verb)} cancelTo="/admin/nodes">
      <FormSection title={t('nodeSetup.host.title')} description={t('nodeSetup.host.help')}>
        <ViaField form={form} name="via" />
        {isSsh && (
          <FieldRow>
            <TextField
              form={form}
              name="address"
              label={t('fields.address')}
              hint={t('nodeSetup.host.addressHint')}
              onChange={takeUserFromAddress}
              mono
            />
            <TextField
              form={form}
              name="ssh_user"
              label={t('nodes.ssh.user')}
              hint={t('nodes.ssh.userHint')}
              mono
            />
          </FieldRow>
        )}
      </FormSection>
      {trusted && (
        <FormSection title={t('nodeSetup.key.title')} description={t('nodeSetup.key.help')}>
          {!form.watch('ssh_private_key') && (
            <AuthorizeKey publicKey={trusted.publicKey} user={String(form.watch('ssh_user'))} />
          )}
          <OwnKeyField form={form} name="ssh_private_key" />
        </FormSection>
      )}
    </Form>
  )
}
