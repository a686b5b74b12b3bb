import {
  discoverNodes,
  nodeAddress,
  parseNodeToken,
  readNodeCertificate,
  tokenId,
  tokenSecret,
  unwrapped,
} from '@berth/contracts'
import { callApi } from '@berth/sdk'
import { Form, FormSection, PasswordField, TextField, useForm } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import * as v from 'valibot'
import type { Visit } from './access.ts'
import { renameErrors } from './rename-errors.ts'
import { TokenCommands } from './token-commands.tsx'
import { useTrust } from './use-trust.tsx'

const SECRET_LENGTH = 36

const schema = v.object({
  address: nodeAddress(),
  token_id: tokenId(),
  secret: tokenSecret(),
})

export function ConnectForm({ onConnected }: { onConnected: (visit: Visit) => void }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const trust = useTrust()
  const form = useForm({
    schema,
    defaults: { address: '', token_id: 'berth@pve!panel', secret: '' },
    async submit({ address, token_id, secret }): Promise<Visit | null> {
      const { data: certificate } = await callApi(readNodeCertificate, { body: { address } })
      // Until the answer is yes, the token does not even leave the browser.
      if (!(await trust(certificate))) return null
      const access = {
        address: certificate.address,
        token: `${unwrapped(token_id)}=${unwrapped(secret)}`,
        tls_fingerprint: certificate.trusted ? null : certificate.fingerprint,
      }
      const { data } = await callApi(discoverNodes, { body: access }).catch(
        renameErrors((path) => (path === 'token' ? 'secret' : path)),
      )
      return { access, discovery: data }
    },
    onSuccess: (visit) => visit && onConnected(visit),
  })

  /** Waits for the whole secret, or the rest of a token that is being typed would miss its field. */
  function splitWholeToken(name: 'token_id' | 'secret'): void {
    const token = parseNodeToken(form.getValues(name))
    if (token === null || token.secret.length < SECRET_LENGTH) return
    form.setValue('token_id', token.id, { shouldValidate: true })
    form.setValue('secret', token.secret, { shouldValidate: true })
  }

  return (
    <Form form={form} submitLabel={t('nodeSetup.connect.verb')} cancelTo="/admin/nodes">
      <FormSection title={t('nodeSetup.token.title')} description={t('nodeSetup.token.help')}>
        <TokenCommands />
      </FormSection>
      <FormSection title={t('nodeSetup.connect.title')} description={t('nodeSetup.connect.help')}>
        <TextField
          form={form}
          name="address"
          label={t('fields.address')}
          hint={t('nodeSetup.connect.addressHint')}
          type="url"
          mono
        />
        <TextField
          form={form}
          name="token_id"
          label={t('nodes.tokenId')}
          hint={t('nodeSetup.connect.tokenHint')}
          onChange={() => splitWholeToken('token_id')}
          mono
        />
        <PasswordField
          form={form}
          name="secret"
          label={t('nodes.form.secret')}
          hint={t('nodeSetup.connect.secretHint')}
          onChange={() => splitWholeToken('secret')}
        />
      </FormSection>
    </Form>
  )
}
