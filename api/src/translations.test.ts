import { expect, test } from 'vitest'
import api from '../locales/de_DE/messages.json' with { type: 'json' }
import { translationInto } from './translations.ts'

const { translate, ofContracts } = translationInto('de_DE')

test('no entry is hidden by another', () => {
  const filled = (text: string) => text.replace(/\{(\d+)(:\w+)?\}/g, 'x$1')
  const hidden = Object.entries({ ...ofContracts, ...api }).filter(
    ([english, german]) => translate(filled(english)) !== filled(german),
  )
  expect(hidden).toEqual([])
})

test.for([
  ['Nothing fits this.', 'Nothing fits this.'],
  // Users' text stays, whatever it looks like.
  ['Deleted the template Signed in', 'Vorlage Signed in gelöscht'],
  ['Deleted the template Dr. {0} $& no. 2', 'Vorlage Dr. {0} $& no. 2 gelöscht'],
  ['p is still used by disk, b, c and 4 more.', 'p wird noch von disk, b, c und 4 mehr genutzt.'],
  ['Changed the CPU, memory and disk', 'CPU, Arbeitsspeicher und Festplatte geändert'],
  ['Asked to shut down the server', 'Herunterfahren des Servers angefordert'],
  ['Imported 65,534 addresses into 1,000', '65.534 Adressen in 1,000 importiert'],
  ['pve has only 1.5 GiB of memory left.', 'Auf pve sind nur noch 1,5 GiB Arbeitsspeicher frei.'],
  [
    'Address: It is missing. Gateway: “x” is not an IPv4 or IPv6 address. MAC: Must not be all zeros.',
    'Adresse: Die Angabe fehlt. Gateway: „x“ ist keine IPv4- oder IPv6-Adresse. MAC: Darf nicht nur aus Nullen bestehen.',
  ],
  [
    "The server's node could not be reached. Try again later. The node answered 500: no. Really: no",
    'Der Knoten des Servers war nicht erreichbar. Versuchen Sie es später erneut. Der Knoten antwortete mit 500: no. Really: no',
  ],
  [
    'VM 100 is not running.\nCleaning up failed as well: VM 100 is locked (backup).',
    'VM 100 läuft nicht.\nAuch das Aufräumen ist fehlgeschlagen: VM 100 ist gesperrt (backup).',
  ],
])('%j reads in German', ([english, german]) => {
  expect(translate(english)).toBe(german)
})

test('a text that nests without end is translated only so deep', () => {
  const translated = translate('Note: '.repeat(20_000))
  expect(translated).toMatch(/^(Notiz: ){1,20}Note: /)
})
