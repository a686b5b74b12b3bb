import * as v from 'valibot'

// Names, versions and file names become paths and URLs, so none may hold `..`.
export const nameSchema = v.pipe(
  v.string(),
  v.regex(/^[a-z][a-z0-9-]{0,39}$/, 'Must be up to 40 lower-case letters, digits and hyphens.'),
)
export const versionSchema = v.pipe(
  v.string(),
  v.regex(/^\d{1,9}\.\d{1,9}\.\d{1,9}(-[\w.-]{1,64})?$/, 'Must be a version, such as 1.4.0.'),
)
export const hashSchema = v.pipe(
  v.string(),
  v.regex(/^[0-9a-f]{64}$/, 'Must be the 64 hexadecimal digits of the hash in remote.json.'),
)
export const fileSchema = v.pipe(
  v.string(),
  v.regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/, 'Must be a path inside the folder.'),
)
