import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all } from '../envelope.ts'
import {
  flag,
  hostname,
  LONGEST_NAME,
  orKept,
  systemPassword,
  text,
  uuid,
  withDefault,
} from '../fields.ts'
import { nameservers } from '../fields/nameservers.ts'
import { sshKeys } from '../fields/ssh-keys.ts'
import { serverParams } from './server.ts'

export const renameServer = endpoint({
  id: 'servers.rename',
  summary: "Change a server's name or hostname; only a new hostname needs its node",
  access: 'user',
  method: 'POST',
  path: '/api/client/servers/:server/settings/rename',
  params: serverParams,
  body: v.object({ name: orKept(text(LONGEST_NAME)), hostname: orKept(hostname()) }),
  changes: ['server'],
})

export const reinstallServer = endpoint({
  id: 'servers.reinstall',
  summary: "Erase a server's disk and install a template; replies once that is queued",
  access: 'user',
  method: 'POST',
  path: '/api/client/servers/:server/settings/reinstall',
  params: serverParams,
  body: v.object({
    template_uuid: uuid(),
    account_password: systemPassword(),
    start_on_completion: withDefault(flag(), true),
  }),
  changes: ['server'],
})

export const setNameservers = endpoint({
  id: 'servers.setNameservers',
  summary: "Replace a server's nameservers",
  access: 'user',
  method: 'PUT',
  path: '/api/client/servers/:server/settings/network',
  params: serverParams,
  body: v.object({ nameservers: nameservers() }),
  changes: ['server'],
})

export const setServerPassword = endpoint({
  id: 'servers.setPassword',
  summary: "Set the password of a server's login user",
  access: 'user',
  method: 'PUT',
  path: '/api/client/servers/:server/settings/password',
  params: serverParams,
  body: v.object({ password: systemPassword() }),
  changes: ['server'],
})

const serverSshKey = v.object({
  public_key: v.string(),
  type: v.string(),
  fingerprint: v.string(),
  comment: v.string(),
})
export type ServerSshKey = v.InferOutput<typeof serverSshKey>

export const listServerSshKeys = endpoint({
  id: 'servers.sshKeys',
  summary: "List a server's SSH keys",
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/settings/ssh-keys',
  params: serverParams,
  response: all(serverSshKey),
  reads: ['server'],
})

export const addServerSshKeys = endpoint({
  id: 'servers.addSshKeys',
  summary: 'Add SSH keys to a server; those that it has already are skipped',
  access: 'user',
  creates: true,
  method: 'POST',
  path: '/api/client/servers/:server/settings/ssh-keys',
  params: serverParams,
  body: v.object({ ssh_keys: v.pipe(sshKeys(), v.nonEmpty('Enter at least one public key.')) }),
  changes: ['server'],
})

export const removeServerSshKey = endpoint({
  id: 'servers.removeSshKey',
  summary: 'Remove the SSH key with this fingerprint from a server',
  access: 'user',
  method: 'DELETE',
  path: '/api/client/servers/:server/settings/ssh-keys/:fingerprint',
  params: v.object({ ...serverParams.entries, fingerprint: text() }),
  changes: ['server'],
})
