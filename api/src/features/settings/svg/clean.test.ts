import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { cleanSvg } from './clean.ts'

const SVG = 'http://www.w3.org/2000/svg'
const XHTML = 'http://www.w3.org/1999/xhtml'
const OUTSIDE = 'refers to something outside the file'

const sample = (name: string) =>
  readFileSync(
    new URL(`testing/${name}.svg`, import.meta.url),
    name === 'illustrator' ? 'latin1' : 'utf8',
  )
/** Puts the content on line 2. */
const drawing = (content: string) => `<svg xmlns="${SVG}">\n${content}\n</svg>`
const withDoctype = (subset: string, content = '') =>
  `<!DOCTYPE svg [\n${subset}]>${drawing(content)}`

describe.for([
  ['inkscape', '<tspan>Süd</tspan> <tspan>&amp; Co</tspan>'],
  ['illustrator', 'font-size:15px;fill:#FFFFFF;">Küste</text>'],
  ['figma', `<div xmlns="${XHTML}" style="background:conic-gradient(`],
  ['sketch', '<use id="Mask" fill="#0F766E" xlink:href="#path-1"/>'],
])('a logo as %s saves it', ([name, part]) => {
  const { svg, problem } = cleanSvg(sample(name))

  test('keeps its drawing, and loses its editor’s data', () => {
    expect(problem).toBeUndefined()
    expect(svg).toContain(part)
    expect(svg).not.toMatch(/sodipodi|inkscape:|rdf|Projects|pgf|adobe|sketch:|<!|<\?/)
    expect(cleanSvg(svg)).toEqual({ svg })
  })

  test('is the same with a byte-order mark, other line ends, or blank lines around it', () => {
    for (const end of ['\r\n', '\r']) {
      expect(cleanSvg(`\uFEFF${end}  ${sample(name).replaceAll('\n', end)}\u00A0`)).toEqual({ svg })
    }
  })
})

test('markup copied from a web page gets the namespaces that an image needs', () => {
  expect(cleanSvg('<svg><use xlink:href="#a"/></svg>').svg).toBe(
    `<svg xmlns="${SVG}" xmlns:xlink="http://www.w3.org/1999/xlink"><use xlink:href="#a"/></svg>`,
  )
})

test.for([
  ['<script>run()</script>', '<script> is a script'],
  [`<s:script xmlns:s="${SVG}"><![CDATA[run()]]></s:script>`, '<s:script> is a script'],
  [`<metadata><h:SCRIPT xmlns:h="${XHTML}"/></metadata>`, '<h:SCRIPT> is a script'],
  ['<g onload="run()"/>', 'The attribute onload of <g> is an event handler'],
  ['<g xmlns:e="urn:e" e:OnClick="run()"/>', 'e:OnClick of <g> is an event handler'],
  ['<set attributeName="onclick" to="run()"/>', 'attributeName of <set> sets an event handler'],
  ['<a href=" &#x6A;ava&#9;Script:run()"/>', 'href of <a> runs a script'],
  ['<a><set attributeName="href" to="javascript:run()"/></a>', 'changes a reference (href)'],
  ['<animate attributeName=" xlink:&#104;ref" values="#a;b.svg"/>', 'changes a reference'],
  ['<animate attributeName="fill" values="red;url(b.svg#a)"/>', `values of <animate> ${OUTSIDE}`],
  ['<image href="https://example.com/a.png"/>', `${OUTSIDE} (https://example.com/a.png)`],
  ['<image xlink:href="a.png"/>', `xlink:href of <image> ${OUTSIDE}`],
  [
    '<use xmlns:l="http://www.w3.org/1999/xlink" l:href="//example.com#a"/>',
    `l:href of <use> ${OUTSIDE}`,
  ],
  ['<use href="&#160;#a"/>', OUTSIDE],
  ['<g xml:base="https://example.com/"/>', `xml:base of <g> ${OUTSIDE}`],
  ['<i:include xmlns:i="http://www.w3.org/2001/XInclude" href="a.xml"/>', OUTSIDE],
  [
    '<image href="data:text/html,a"/>',
    'other than a PNG, JPEG, GIF or WebP image (data:text/html)',
  ],
  ['<use href="data:image/svg+xml;base64,PHN2Zy8+#a"/>', '(data:image/svg+xml)'],
  ['<image href="data:image/png;base64,PHN2Zy8+"/>', 'other than a PNG'],
  ['<g fill="URL( \'https://example.com\' )"/>', `fill of <g> ${OUTSIDE}`],
  ['<g style="fill:\\75 r\\6c(a.svg#b)"/>', `style of <g> ${OUTSIDE}`],
  ['<g style="fill:url(a b)"/>', 'has an address that cannot be read'],
  ['<g style="width:expression(run())"/>', 'runs a script'],
  ['<style>@\\49 mport/**/"a.css";</style>', '<style> loads a style sheet from outside the file'],
  ['<style>@im<![CDATA[po]]><!-- -->&#114;t "a.css";</style>', '(@import)'],
  ['<style>@im<g>a</g>port "a.css";</style>', '(@import)'],
  ['<style>@font-face{src:url(data:font/woff;base64,d09G)}</style>', '(data:font/woff)'],
  ['<style>g{--a:"a.png";mask:-webkit-image-set(var(--a) 1x)}</style>', '(-webkit-image-set)'],
  ['<?xml-stylesheet href="a.css"?>', '<?xml-stylesheet?> loads a style sheet'],
  [
    `<foreignObject><p xmlns="${XHTML}">a</p></foreignObject>`,
    '<foreignObject> embeds another document',
  ],
  [
    `<foreignObject requiredExtensions="http://ns.adobe.com/"><iframe xmlns="${XHTML}"/></foreignObject>`,
    '<iframe> is HTML',
  ],
  [
    `<foreignObject><div xmlns="${XHTML}" style="background:url(a.png)"/></foreignObject>`,
    `style of <div> ${OUTSIDE}`,
  ],
  ['<g></path>', 'not well-formed XML'],
  ['<text>&nbsp;</text>', 'undefined entity'],
  ['<g id="a"><use href="#%61"/></g>', '<use> copies itself'],
])('%s is refused with its line and reason', ([content, reason]) => {
  const { problem } = cleanSvg(drawing(content))
  expect(problem).toMatch(/^Line 2: /)
  expect(problem).toContain(reason)
})

test.for([
  ['<!ENTITY a SYSTEM "a.txt">', `The entity a ${OUTSIDE}`],
  ['<!ENTITY % a PUBLIC "a" "a.dtd"> %a;', `The entity a ${OUTSIDE}`],
  ['<!ENTITY a "ha"><!ENTITY b "&a;&a;">', 'The entity b holds markup or other entities'],
  ['<!ENTITY a "&#60;script/>">', 'The entity a holds markup'],
  ['<!ATTLIST svg onload CDATA "run()">', 'only plain entities, not “<!ATTLIST svg onload'],
])('a DOCTYPE with %s is refused', ([subset, reason]) => {
  expect(cleanSvg(withDoctype(subset)).problem).toMatch(new RegExp(`^Line 2: .*${reason}`))
})

test('what is not in an element of its own is found too', () => {
  const problemOf = (markup: string) => cleanSvg(markup).problem
  expect(problemOf(withDoctype('<!ENTITY a "javascript">', '<a href="&a;:run()"/>'))).toContain(
    'runs a script',
  )
  expect(problemOf(`<!DOCTYPE svg SYSTEM "a.dtd">${drawing('')}`)).toContain('a DTD other than')
  expect(problemOf('<html><svg/></html>')).toContain('must be <svg>')
})

test('the line is that of the attribute or rule, not of its element', () => {
  expect(cleanSvg(drawing('<g\r\n id="on"\r\n onclick="a\r\nb"/>')).problem).toMatch(/^Line 4:/)
  expect(cleanSvg(drawing('<style\n>\ng{}\n@import "a";</style>')).problem).toMatch(/^Line 5:/)
})

test('limits of size and nesting are named', () => {
  const copies = Array.from(
    { length: 20 },
    (_, n) => `<g id="g${n + 1}">${`<use href="#g${n}"/>`.repeat(2)}</g>`,
  )
  const limits = {
    'nested more than 64 deep': drawing('<g>'.repeat(100_000)),
    'more than 20,000 elements': drawing('<g/>'.repeat(20_000)),
    'expands the file past 1 MiB': withDoctype(
      `<!ENTITY a "${'a'.repeat(100_000)}">`,
      '&a;'.repeat(100_000),
    ),
    'past 100,000 elements': drawing(copies.join('')),
    'takes 294 KiB, and the limit is 256 KiB': drawing(`<path d="${'h1'.repeat(150_000)}"/>`),
  }
  for (const [reason, markup] of Object.entries(limits))
    expect(cleanSvg(markup).problem).toContain(reason)
})
