import type { Command } from 'commander'

export interface CheckFlags {
  proxmox?: string
  fingerprint?: string
  tokenFile?: string
  member?: string
  ssh?: string
  hostKey?: string
  keyFile?: string
  local?: boolean
  storage?: string
  backupStorage?: string
  isoStorage?: string
  bridge?: string
  template?: string
  isoUrl?: string
  moveTo?: string
  moveToHostKey?: string
  only?: string
  json?: boolean
}

const HELP = `
Examples:
  berth node check pve1 --move-to pve2
  berth node check --proxmox pve1.example.com --fingerprint 3A:F1:… --token-file token.txt
  berth node check --ssh root@kvm1.example.com --host-key SHA256:… --key-file ~/.ssh/id_ed25519

Without --fingerprint or --host-key, it prints the one that the node shows, and stops.
The token (user@realm!name=secret) may also come from BERTH_CHECK_TOKEN or a hidden prompt,
and the private key from BERTH_CHECK_KEY.
For a node of the panel, use the panel's settings. On the embedded database, stop the panel first.
It exits with 1 if a check fails or something could not be removed.
The panel serves the guide at /docs/node-check.`

export function addNodeCommands(berth: Command, terminal: NodeJS.Process): void {
  berth
    .command('node')
    .description('work on nodes')
    .command('check')
    .description('try all that Berth asks of a node, on a scratch VM that it makes and removes')
    .argument('[node]', 'the id or name of a node of the panel')
    .option('--proxmox <address>', 'instead, a Proxmox VE node that the panel does not know')
    .option('--fingerprint <sha256>', 'its certificate')
    .option('--token-file <file>', 'read its API token from this file')
    .option('--member <name>', 'in a cluster, another member than the one that answers')
    .option('--ssh <user@host:port>', 'instead, a libvirt host that the panel does not know')
    .option('--host-key <SHA256:…>', 'its host key')
    .option('--key-file <file>', 'read the private key from this file')
    .option('--local', 'instead, libvirt on this machine, through BERTH_LIBVIRT_SHELL')
    .option('--storage <name>', "for the VM's disk")
    .option('--backup-storage <name>', 'for its backups')
    .option('--iso-storage <name>', 'for ISOs')
    .option('--bridge <name>', 'for its adapter')
    .option('--template <vmid or name>', 'make it from this one, not from the smallest')
    .option('--iso-url <link>', 'also check downloads, with this ISO')
    .option('--move-to <node>', 'also check moves: a node of the panel, a member, or user@host')
    .option('--move-to-host-key <SHA256:…>', 'the host key of that user@host')
    .option('--only <areas>', 'such as backups,snapshots; an unknown one lists them')
    .option('--json', 'print the result as JSON, and the progress on standard error')
    .addHelpText('after', HELP)
    .action(async (node: string | undefined, flags: CheckFlags) =>
      (await import('./command.ts')).checkNode(terminal, node, flags),
    )
}
