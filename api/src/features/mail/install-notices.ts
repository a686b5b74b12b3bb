import type { Database } from '../../database/database.ts'
import { latestOperation } from '../../jobs/operations.ts'
import { networkOf } from '../ipam/guest-network.ts'
import { nodeRow } from '../nodes/store.ts'
import type { ServerRow } from '../servers/store.ts'
import { queueMail } from './outbox.ts'

export async function mailInstallSuccess(
  db: Database,
  server: ServerRow,
  { started }: { started: boolean },
): Promise<void> {
  const { name, image } = server
  const { ipv4, ipv6 } = await networkOf(db, server.id)
  const { simulated } = await nodeRow(db, server.node_id)
  const facts = [
    { label: 'System', value: image?.name },
    { label: 'Hostname', value: server.hostname },
    { label: 'IPv4', value: ipv4?.address },
    { label: 'IPv6', value: ipv6?.address },
    {
      label: 'Connect',
      value: howToConnect(server, (ipv4 ?? ipv6)?.address),
      kind: 'text' as const,
    },
  ]
  await queueMail(db, server.user_id, {
    subject: `${name} is ready`,
    paragraphs: [
      started && server.suspended_at === null
        ? `${name} is installed and starting. Its first boot can take a few minutes.`
        : `${name} is installed and switched off. Start it from its page when you need it.`,
      ...(simulated ? ['It is a simulated server, so there is no machine to connect to.'] : []),
    ],
    facts: facts.flatMap(({ value, ...fact }) => (value ? [{ ...fact, value }] : [])),
    action: openServer(server),
    note: "Passwords are never mailed. You can set a new one in the server's settings.",
  })
}

/** Call it once the operation has its failure, which is worded for the customer. */
export async function mailInstallFailure(db: Database, server: ServerRow): Promise<void> {
  const operation = await latestOperation(db, server.id)
  await queueMail(db, server.user_id, {
    subject: `${server.name} could not be installed`,
    paragraphs: [
      `The installation of ${server.name} did not finish.`,
      ...(operation?.failure ? [operation.failure] : []),
      "You can try again from the server's page.",
    ],
    action: openServer(server),
  })
}

function howToConnect({ image }: ServerRow, address: string | undefined): string | undefined {
  if (address === undefined) return undefined
  if (image?.os_family === 'windows') return `Remote Desktop to ${address}`
  return `ssh ${image?.login_user ?? 'root'}@${address}`
}

function openServer(server: ServerRow): { label: string; path: string } {
  return { label: 'Open the server', path: `/servers/${server.uuid_short}` }
}
