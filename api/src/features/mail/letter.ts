import type { Translate, ValueKind } from '@berth/contracts'

/** What a mail says. All of it is plain text: the layout escapes it and adds the provider's name. */
export interface Letter {
  subject: string
  paragraphs: string[]
  /** A value is translated only if it has a kind. */
  facts?: { label: string; value: string; kind?: ValueKind }[]
  /** A button. `path` is a page of the panel. */
  action?: { label: string; path: string }
  /** Small print, under the button. */
  note?: string
}

export function translateLetter(letter: Letter, translate: Translate): Letter {
  const { subject, paragraphs, facts, action, note } = letter
  return {
    subject: translate(subject),
    paragraphs: paragraphs.map((paragraph) => translate(paragraph)),
    facts: facts?.map(({ label, value, kind }) => ({
      label: translate(label),
      value: kind ? translate(value, kind) : value,
    })),
    action: action && { ...action, label: translate(action.label) },
    note: note && translate(note),
  }
}
