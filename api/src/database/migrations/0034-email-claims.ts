export const EMAIL_CLAIMS = `
alter table users
  add column email_unconfirmed boolean not null default false,
  add column email_token_hash text;
`
