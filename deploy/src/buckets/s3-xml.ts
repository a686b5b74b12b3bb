import { SaxesParser } from 'saxes'

export interface XmlElement {
  name: string
  text: string
  children: XmlElement[]
}

/** Null unless the bytes are XML with this root. */
export function parseXml(bytes: Buffer, root: string): XmlElement | null {
  const document: XmlElement = { name: '', text: '', children: [] }
  const open = [document]
  const parser = new SaxesParser({ xmlns: true })
  parser.on('opentag', ({ local }) => {
    const element: XmlElement = { name: local, text: '', children: [] }
    open.at(-1)?.children.push(element)
    open.push(element)
  })
  parser.on('text', (text) => {
    const element = open.at(-1)
    if (element) element.text += text
  })
  parser.on('closetag', () => open.pop())
  try {
    parser.write(bytes.toString()).close()
  } catch {
    return null
  }
  return childrenOf(document, root)[0] ?? null
}

export function childrenOf(parent: XmlElement | null, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? []
}

/** Empty if there is no such child. */
export function textOf(parent: XmlElement | null, name: string): string {
  return childrenOf(parent, name)[0]?.text ?? ''
}
