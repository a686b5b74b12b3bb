import { plain } from '@berth/contracts'
import { BITS, formatIp, type Ip, parseIp, subnetAround } from '@berth/contracts/ip'
import { type Expression, type SqlBool, sql } from 'kysely'
import { contains } from '../../http/list.ts'
import { invalid } from '../../http/refusals.ts'

interface Subnet {
  ip: Ip
  prefix: number
}

/** An address or a subnet matches by value; anything else as text. */
export function matchesSearch(typed: string): Expression<SqlBool> {
  const text = plain(typed)
  const subnet = subnetIn(text)
  if (subnet) return overlaps(subnet)

  const hex = text.replace(/[\s:.-]/g, '')
  const named = sql`array(select id from servers where ${contains(typed, 'name', 'hostname')})`
  // Each is written so that an index can answer it, or else all would be tried on every row.
  const tests = [
    contains(typed, 'reserved_note'),
    sql`(server_id is not null and server_id = any(${named}))`,
  ]
  const inAddress = hasInAddress(withoutLeadingZeros(text))
  if (inAddress && hex !== '') tests.push(inAddress)
  const digits = /[:-]|^[\da-f.]{12,}$/i.test(text) ? hex : text
  if (/^[\da-f]+$/i.test(digits)) {
    const pattern = `%${digits.toLowerCase()}%`
    tests.push(
      sql`(mac_address is not null and replace(mac_address::text, ':', '') like ${pattern})`,
    )
  }
  return sql<SqlBool>`(${sql.join(tests, sql` or `)})`
}

/** Null for a text that no address can hold. */
export function hasInAddress(text: string): Expression<SqlBool> | null {
  if (!/^[\da-f]{0,4}([.:][\da-f]{0,4})*$/i.test(text)) return null
  // Trigrams end at punctuation, and one number alone says little. As letters, it joins them.
  const pattern = `%${text.toLowerCase().replaceAll('.', 'x').replaceAll(':', 'y')}%`
  return sql<SqlBool>`translate(host(address), '.:', 'xy') like ${pattern}`
}

/** For `filter[within]`. */
export function isWithin(text: string): Expression<SqlBool> {
  const subnet = subnetIn(text)
  if (!subnet) throw invalid('filter[within]', 'Must be a subnet, such as 192.0.2.0/24.')
  return sql<SqlBool>`address <<= ${asInet(subnet)}`
}

/** Each test is one that an index can answer. */
export function overlaps(subnet: Subnet): Expression<SqlBool> {
  return subnet.ip.family === 'ipv4'
    ? sql<SqlBool>`address <<= ${asInet(subnet)}`
    : sql<SqlBool>`family(address) = 6 and span && ${asInet(subnet)}`
}

function asInet({ ip, prefix }: Subnet): Expression<string> {
  return sql<string>`${`${formatIp(ip)}/${prefix}`}::inet`
}

/** Also takes what logs and abuse reports add: brackets, a port, a zone, padding. */
function subnetIn(text: string): Subnet | null {
  const [address = '', typedPrefix, ...more] = text.replace(/\s/g, '').split('/')
  const bare = address
    .replaceAll('[.]', '.')
    .replace(/^\[(.+)\](:\d+)?$/, '$1')
    .replace(/^(?:::ffff:)?([\d.]+\.\d+)(:\d+)?$/i, '$1')
    .replace(/%.*/, '')
  const ip = parseIp(withoutLeadingZeros(bare))
  if (!ip || more.length > 0 || !/^\d{1,3}$/.test(typedPrefix ?? '0')) return null
  const prefix = Number(typedPrefix ?? BITS[ip.family])
  if (prefix > BITS[ip.family]) return null
  // 192.0.2.10/24 is one address with its prefix, as the lists show it.
  const isNetwork = subnetAround(ip, prefix)[0].value === ip.value
  return { ip, prefix: isNetwork ? prefix : BITS[ip.family] }
}

function withoutLeadingZeros(text: string): string {
  return text.replace(/(?<=^|[.:])0+(?=[\da-f])/gi, '')
}
