import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all } from '../envelope.ts'
import { id, optional, REQUIRED, text } from '../fields.ts'
import { sshKeys } from '../fields/ssh-keys.ts'

const accountSshKey = v.object({
  id: v.number(),
  name: v.string(),
  /** Such as `ssh-ed25519`. */
  type: v.string(),
  /** As `ssh-keygen -l` prints it: `SHA256:…`. */
  fingerprint: v.string(),
  /** The whole line, with its comment. */
  public_key: v.string(),
  created_at: v.string(),
})
export type AccountSshKey = v.InferOutput<typeof accountSshKey>

export const listAccountSshKeys = endpoint({
  id: 'account.ssh-keys.list',
  summary: 'The SSH keys saved on your account',
  access: 'user',
  sessionOnly: true,
  method: 'GET',
  path: '/api/client/account/ssh-keys',
  response: all(accountSshKey),
  reads: ['user'],
})

export const addAccountSshKeys = endpoint({
  id: 'account.ssh-keys.add',
  summary: 'Save one or more SSH keys, up to 50 in all; replies with those that were new',
  access: 'user',
  sessionOnly: true,
  creates: true,
  method: 'POST',
  path: '/api/client/account/ssh-keys',
  body: v.object({
    public_key: v.pipe(sshKeys(), v.minLength(1, REQUIRED)),
    /** Left out, each key is named after its comment. */
    name: optional(text()),
  }),
  response: all(accountSshKey),
  changes: ['user'],
})

export const deleteAccountSshKey = endpoint({
  id: 'account.ssh-keys.delete',
  summary: 'Remove an SSH key from your account; servers that have it keep it',
  access: 'user',
  sessionOnly: true,
  method: 'DELETE',
  path: '/api/client/account/ssh-keys/:key',
  params: v.object({ key: id() }),
  changes: ['user'],
})
