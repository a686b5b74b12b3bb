/** The files of deploy/production repeat facts of the product, and must not fall behind it. */

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { readConfig } from '../api/src/config.ts'
import { ENDPOINTS } from '../api/src/web/endpoints.ts'
import { root } from './lib/parts.ts'

function read(...patterns: string[]) {
  const files = globSync(patterns, { cwd: root, ignore: ['**/*.test.ts', '**/testing'] })
  expect(files, patterns.join()).not.toEqual([])
  return files.map((file) => readFileSync(join(root, file), 'utf8'))
}

function settingsIn(...patterns: string[]) {
  const text = read(...patterns).join('\n')
  return new Set(text.match(/\b(BERTH|AWS)_[A-Z\d_]+/g))
}

test('each setting that they name is one that Berth reads', () => {
  const known = settingsIn('{api,deploy}/src/**/*.ts')
  const named = settingsIn('deploy/production/**', 'docs/{production,releasing}.md')

  expect([...named].filter((name) => !known.has(name))).toEqual([])
})

test('the example settings are valid, those that are commented out too', () => {
  const [example] = read('deploy/production/systemd/berth.env.example')
  const settings = parseEnv(example.replace(/^#(?=\w)/gm, ''))
  const keys = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret' }

  expect(readConfig({ ...settings, ...keys })).toMatchObject({
    trustedProxies: ['127.0.0.1'],
    mail: { publicUrl: new URL('https://panel.example.com') },
  })
})

test('nginx lets the largest body through', () => {
  const [site] = read('deploy/production/nginx/berth.conf')
  const allowed = Number(/client_max_body_size (\d+)m;/.exec(site)?.[1]) * 1024 * 1024

  expect(allowed).toBe(Math.max(...ENDPOINTS.map(({ largestBody = 0 }) => largestBody)))
})

test("no pipeline pastes a value into a shell step's source", () => {
  const scripts = read('deploy/production/pipelines/*.yml')
    .flatMap((workflow) => Object.values(parse(workflow).jobs))
    .flatMap(({ steps = [] }) => steps.flatMap(({ run = [] }) => run))

  expect(scripts).not.toEqual([])
  expect(scripts.filter((script) => script.includes('${{'))).toEqual([])
})
