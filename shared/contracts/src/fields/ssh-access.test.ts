import { expect, test } from 'vitest'
import { hostKey, parseSshAddress } from './ssh-access.ts'
import { validate } from '../validate.ts'

test.for([
  [' KVM1.example.com ', null, 'kvm1.example.com', 22],
  ['192.0.2.5:2222', null, '192.0.2.5', 2222],
  ['2001:db8::1', null, '2001:db8::1', 22],
  ['Admin@[2001:db8::1]:2222', 'Admin', '2001:db8::1', 2222],
  ['root@2001:db8::5', 'root', '2001:db8::5', 22],
  ['ssh://root@kvm1:2222/', 'root', 'kvm1', 2222],
  ['qemu+ssh://root@kvm1/system', 'root', 'kvm1', 22],
  ['$ ssh -p 2222 root@kvm1', 'root', 'kvm1', 2222],
  ['“ssh root@kvm-p1 -p2222”', 'root', 'kvm-p1', 2222],
] as const)('%s is an SSH address', ([pasted, user, host, port]) => {
  expect(parseSshAddress(pasted)).toEqual({ user, host, port })
})

test.for(['', 'https://kvm1:8006', 'kvm1:70000', 'ssh -i key kvm1', 'a:b@kvm1', '10.0.1'])(
  '“%s” is none',
  (pasted) => expect(parseSshAddress(pasted)).toBeNull(),
)

const DIGEST = 'uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD+/'
const LINE = `256 SHA256:${DIGEST} root@kvm1 (ED25519)`

test.for([
  LINE,
  `${DIGEST}=`,
  `"sha256: ${DIGEST}"`,
  `ED25519 key fingerprint is SHA256:${DIGEST}.`,
])('%s is a host key', (pasted) =>
  expect(validate(hostKey(), pasted)).toEqual({ ok: true, value: `SHA256:${DIGEST}` }),
)

test.for([`SHA256:${DIGEST.slice(1)}`, `SHA256:${DIGEST}a`, `${LINE} ${LINE}`, 'MD5:16:27:ac:a5'])(
  '%s is not one host key',
  (pasted) => expect(validate(hostKey(), pasted).ok).toBe(false),
)
