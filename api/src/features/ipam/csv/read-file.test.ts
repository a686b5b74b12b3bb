import { formatIp } from '@berth/contracts/ip'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { asWritten, defuse } from './formulas.ts'
import { readAddressFile } from './read-file.ts'

function read(csv: string, defaults = {}) {
  const file = readAddressFile({ csv, cidr: null, gateway: null, ...defaults })
  const entries = file.entries.map(({ ip, cidr, gateway, mac, note }) =>
    [`${formatIp(ip)}/${cidr}`, formatIp(gateway), mac, note].filter(Boolean).join(' '),
  )
  return { ...file, entries }
}

const CLEAN = [
  'address,prefix,gateway,mac,note',
  '192.0.2.10,24,192.0.2.1,02:00:00:00:00:0a,Büro',
  '2001:db8:1::,64,fe80::1,,',
].join('\n')
const ENTRIES = ['192.0.2.10/24 192.0.2.1 02:00:00:00:00:0a Büro', '2001:db8:1::/64 fe80::1']
const headed = (header: string) => CLEAN.replace(/.*/, header)

describe('a file', () => {
  test.each(
    Object.entries({
      semicolons: CLEAN.replaceAll(',', ';'),
      tabs: CLEAN.replaceAll(',', '\t'),
      'a sep= line': `sep=~\r\n${CLEAN.replaceAll(',', '~')}`,
      'a BOM and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}\r\n`,
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'quotes round every cell': CLEAN.replace(/[^,\n]+/g, '"$&"'),
      'a title with commas': `Pool A, hall 2, 2026;;\n192.0.2.0/24\n\n${CLEAN.replaceAll(',', ';')}`,
      'labelled values on top': `Subnet,192.0.2.0/24\nGateway,192.0.2.1\n\n${CLEAN}`,
      'empty rows and columns': `,,\n${CLEAN.replace(/^|,/gm, ',,').replaceAll('\n', ',\n,,\n')}\n,,,`,
      'other headings': headed(
        'IP Address, Subnet Mask ,Default_Gateway,MAC-Adresse,Comment (optional)',
      ),
      'addresses headed “Subnet”': headed('Subnet,CIDR,GW,MAC,Description'),
      'a repeated header': CLEAN.replace('\n2001', '\naddress,prefix,gateway,mac,note\n2001'),
      'no header': headed(''),
      'a title and no header': headed('Addresses'),
      'another order':
        'NOTE,GATEWAY,MAC,IP\nBüro,192.0.2.1,0200.0000.000A,192.0.2.10/24\n,FE80::1,-,2001:0DB8:1::/64',
      netmasks: CLEAN.replace(',24', ',255.255.255.0').replace(',64', ',ffff:ffff:ffff:ffff::'),
      'prefixes as decimals': CLEAN.replace(',24', ',24.0').replace(',64', ',"64,00"'),
      'prefixes with an exponent': CLEAN.replace(',64', ',6.4E+01'),
      'prefixes with their subnet': CLEAN.replace(',24', ',192.0.2.0/24').replace(',64', ',/64'),
      'odd spaces and digits': CLEAN.replace(
        '192.0.2.10,24',
        '\u00A0１９２．０．２．１０\u200B / 24,24\u202F',
      ),
      'cells kept as text': CLEAN.replace('192.0.2.10', `'192.0.2.10`).replace(
        'fe80::1',
        '"=""fe80::1"""',
      ),
    }),
  )('with %s reads as the clean one', (_, csv) => {
    expect(read(csv)).toMatchObject({ entries: ENTRIES, problems: [], ignoredColumns: [] })
  })

  test.each(['Plain', '"Two,\nlines"'])('of many pieces keeps every row whole (%#)', (note) => {
    const addresses = Array.from({ length: 3000 }, (_, index) => `2001:db8::1:${index + 1}`)
    const rows = addresses.map((address) => `${address},64,fe80::1,,${note}\n`)
    const { entries, problems } = read(`${rows.join('')}oops,64,fe80::1`)
    const text = note.replaceAll('"', '').replace('\n', ' ')
    expect(entries).toEqual(addresses.map((address) => `${address}/64 fe80::1 ${text}`))
    expect(problems).toMatchObject([{ row: 3001 }])
  })

  test('of addresses alone takes the prefix and gateway given with it', () => {
    const { entries } = read('192.0.2.10\n192.0.2.11/25', { cidr: 24, gateway: '192.0.2.1' })
    expect(entries).toEqual(['192.0.2.10/24 192.0.2.1', '192.0.2.11/25 192.0.2.1'])
  })

  test.each([
    ['PK\u0003\u0004\u0014\0', 'workbook'],
    ['a\0b\0', 'not a text file'],
    ['name,email\nA,a@example.com', 'no addresses'],
    ['address,prefix,gateway\n', 'no addresses'],
    [`${CLEAN}\n\n192.0.2.11,24,192.0.2.1,,"open\n192.0.2.12`, 'Row 5 has a quotation mark'],
    ['"a",'.repeat(2 ** 21), 'more than 256 columns'],
    [`"${'a"a\n'.repeat(2 ** 21)}`, 'Row 1 has a quotation mark'],
    [`${CLEAN}\n${'a'.repeat(2 ** 16)}`, 'Row 4 is longer than 32,768 characters'],
    [`${CLEAN}${'\r'.repeat(2 ** 22)}a`, 'more than 65,536 rows'],
    ['192.0.2.10\n'.repeat(65_537), 'more than 65,536 rows'],
  ])('is refused whole (%#)', (csv, words) => {
    expect(() => read(csv)).toThrow(words)
  })
})

describe('a bad row', () => {
  test.each([
    ['192168100200;24;192.0.2.1', 'Address: “192168100200” is a number'],
    ['192.0.2.11;24;1,92168E+11', 'Gateway: “1,92168E+11” is a number'],
    ['192.0.2.011;24;192.0.2.1', 'leading zero'],
    [';24', 'Address: It is missing. Gateway: It is missing.'],
    ['192.0.2.11;255.0.255.0;192.0.2.1', 'nor a netmask'],
    ['192.0.2.11;24.5;192.0.2.1', 'nor a netmask'],
    ['192.0.2.11/25;24;192.0.2.1', '“24” differs from the /25'],
    ['192.0.2.11;64;192.0.2.1', 'Prefix: Must be at most 32'],
    ['192.0.2.255;24;192.0.2.1', 'broadcast'],
    ['192.0.2.11;24;192.0.2.1;2E+10', 'MAC: Must be a MAC address'],
    ['192.0.2.10;24;192.0.2.1', 'Row 3 has it too'],
    ['2001:db8:1::9;64;fe80::1', 'in the subnet of row 4'],
  ])('such as %s has the number that a spreadsheet shows', (row, words) => {
    const rows = CLEAN.replaceAll(',', ';').replace('Büro', '"Two\nlines"')
    const { entries, problems } = read(`sep=;\nTitle\n${rows}\n\n${row}`)
    expect(problems).toEqual([{ row: 6, problem: expect.stringContaining(words) }])
    expect(entries[0]).toMatch(/Two lines$/)
  })

  test('is not taken for a title when it is the first of a file without a header', () => {
    for (const first of ['192.0.2.300', '192168100200']) {
      const { problems } = read(`${first}\n192.0.2.5\n192.0.2.6`, {
        cidr: 24,
        gateway: '192.0.2.1',
      })
      expect(problems).toMatchObject([{ row: 1 }])
    }
  })
})

test('any text is defused, and read back as it was', () => {
  const texts = fc.string({ unit: fc.constantFrom(...`=+-@';" a＝`.split('')) })
  fc.assert(
    fc.property(texts, (text) => {
      expect(defuse(text)).not.toMatch(/(^|;)[\s"]*[=+\-@＝]/)
      expect(asWritten(defuse(text))).toBe(text)
    }),
    seeded(1000),
  )
})
