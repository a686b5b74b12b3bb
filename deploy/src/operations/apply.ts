import { open } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import * as v from 'valibot'
import { typedHash, typedVersion, typedVersionOr } from '../environments/as-typed.ts'
import { byRemote, previewsSchema, type State } from '../environments/environment.ts'
import { LARGEST_FILE_BYTES, parseJsonFile } from '../environments/json-file.ts'
import { withPins } from '../environments/pins.ts'
import { unlessMissing } from '../files.ts'
import { Refusal } from '../refusal.ts'
import { type ChangeRequest, change, type Outcome } from './change.ts'
import type { Context } from './context.ts'
import { lookUp } from './look-up.ts'

const short = v.pipe(
  typedVersionOr('bundled'),
  v.transform((version) => ({ version })),
)
const long = v.strictObject(
  { version: typedVersion, hash: v.optional(typedHash) },
  'A pin is "bundled", a version such as "1.4.0", or an object with a version and a hash.',
)

const fileSchema = v.strictObject(
  {
    remotes: byRemote(v.lazy((input) => (typeof input === 'string' ? short : long))),
    previews: previewsSchema,
    /** So that a copy of the store's own file can be applied. */
    history: v.optional(v.unknown()),
  },
  'The file must be an object with "remotes" and, if you like, "previews".',
)

/** Makes the environment what the file says. What the file leaves out is unpinned. */
export function apply(context: Context, request: ChangeRequest, path: string): Promise<Outcome> {
  return change(context, request, {
    action: 'apply',
    mayCreate: true,
    decide: () => stateInFile(context, path),
  })
}

export async function stateInFile(context: Context, path: string): Promise<State> {
  const { remotes, previews } = parseJsonFile(fileSchema, await readBounded(path), path)
  const wanted = Object.entries(remotes).map(([name, pin]) => ({ name, ...pin }))
  return { remotes: withPins({}, await lookUp(context, wanted)), previews }
}

/** Enough to tell that a file is too large, without reading all of it. */
async function readBounded(path: string): Promise<Buffer> {
  const file = await unlessMissing(open(path))
  if (!file) throw new Refusal(`${path} does not exist.`)
  try {
    if ((await file.stat()).isDirectory()) throw new Refusal(`${path} is a folder, not a file.`)
    return await buffer(file.createReadStream({ end: LARGEST_FILE_BYTES, autoClose: false }))
  } finally {
    await file.close()
  }
}
