export interface SshAccess {
  via: 'ssh'
  host: string
  port: number
  /** Any other than root goes through `sudo`. */
  user: string
  /** In OpenSSH's format or PEM, without a passphrase. */
  privateKey: string
  /** The one host key to accept, as `ssh-keygen -l` prints it: `SHA256:…`. */
  hostKey: string
}

export interface LocalAccess {
  via: 'local'
  /** The operator's command for a root `sh` on this machine, such as `sudo -n sh`. */
  shell: string
}

export interface LibvirtConnection {
  access: SshAccess | LocalAccess
  /** What the survey calls the host. Left out, it gives the host's own name. */
  nodeName?: string
  /** A storage pool of files. */
  vmStorage: string
  /** Only for the report to check: each backup names its own storage. */
  backupStorage?: string | null
  /** Likewise. */
  isoStorage?: string | null
  bridge: string
  /** How long one script may take, unless it is a task. */
  deadlineMs: number
}
