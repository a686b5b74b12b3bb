/** By the first word of an endpoint's id after its API's, in the order of the reference. */
const TOPICS: Record<string, string> = {
  session: 'Signing in and out with a password.',
  servers: 'Virtual servers. Work on a node goes on after the reply: follow it in `operation`.',
  users: 'The people who own servers, and the admins.',
  'single sign-on': 'Sends a customer from a billing system into the panel, signed in.',
  plans: 'Named presets of limits, to order and upgrade by.',
  locations: 'The places that nodes stand in.',
  nodes: 'The hosts that run servers, with Proxmox VE or libvirt.',
  moves: 'Moves a server to another node, after a check of what is in the way.',
  maintenance: 'Keeps new servers off a node, and moves its own to others.',
  'node setup': 'Finds what a Proxmox cluster or a libvirt host offers, and adds its nodes.',
  'template groups': "The headings under which a node's templates are offered.",
  templates: 'The images that servers are installed from.',
  'address pools': 'Sets of IP addresses, and the nodes that draw from them.',
  addresses: 'IP addresses, and the servers that hold them.',
  isos: "Installation media in a node's library.",
  backups: "Full copies of a server on its node's backup storage, and their schedule.",
  snapshots: 'Points in time that a server can be rolled back to.',
  firewall: "A server's own rules, which its node enforces.",
  adoption: 'Takes over VMs that are already on a node.',
  drift: 'What was changed on a node outside the panel, and needs an admin.',
  operations: 'Work on nodes: its steps and logs, and cancelling or retrying it.',
  recovery: 'The pause after a restore of the panel, and the report that ends it.',
  webhooks: 'The addresses that events are sent to, and the log of deliveries.',
  'webhook events': 'What the panel sends to your webhooks.',
  coterms: 'Console gateways, which carry consoles past the panel.',
  coterm: 'What a console gateway asks of its panel.',
  account: 'Your own profile, password, keys, tokens and sessions.',
  'password links': 'Choosing a password by a link.',
  tokens: 'API tokens.',
  activity: 'The log of who did what.',
  events: 'A stream that names each resource as it changes.',
  dashboard: 'Your servers at a glance.',
  overview: 'The whole installation at a glance.',
  settings: "The panel's name, logo, theme and links.",
  branding: 'What the sign-in page shows of the settings.',
  mail: 'Whether the panel can send mail.',
  remotes: "The versions of the panel's pages that are live, and previews of others.",
  release: 'The versions of the pages that a browser should run.',
}

export interface Topic {
  name: string
  description: string
  rank: number
}

/** `admin.addressPools.list` is about "Address pools". */
export function topicOf(id: string): Topic {
  const key = wordsOf(id.replace(/^(admin|application)\./, '').split('.')[0] ?? '')
  const name = key === 'isos' ? 'ISOs' : capitalised(key)
  return { name, description: TOPICS[key] ?? '', rank: Object.keys(TOPICS).indexOf(key) }
}

/** Tells the APIs apart in the document of them all: "Admin address pools". */
export function groupOf(id: string): string {
  return capitalised(wordsOf(id.replace(/\.[^.]+$/, '')))
}

function wordsOf(id: string): string {
  return id
    .replace(/[.-]|(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace('sign on', 'sign-on')
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1)
}
