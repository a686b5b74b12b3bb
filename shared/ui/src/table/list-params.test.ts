import { readList } from '@berth/contracts'
import { expect, test } from 'vitest'
import { changeList, nextSort } from './list-params.ts'

const read = (search, ...rest) => readList(new URLSearchParams(search), ...rest)
const change = (search, changes) => changeList(new URLSearchParams(search), changes).toString()

test('a plain address asks for nothing', () => {
  expect(read('q=+&sort=&page=1&node_id=', ['node_id']).query).toEqual({})
})

test('search, sort, page and declared filters become the list query', () => {
  expect(read('q=+a%26b+&sort=-name&page=3&node_id=7&other=1', ['node_id']).query).toEqual({
    'filter[*]': 'a&b',
    sort: '-name',
    page: 3,
    'filter[node_id]': '7',
  })
})

test('the default order holds until the address names another', () => {
  expect(read('', [], 'name').sort).toBe('name')
  expect(read('sort=-vmid', [], 'name').sort).toBe('-vmid')
})

test.each([
  ['abc', 1],
  ['0', 1],
  ['-4', 1],
  ['2.7', 2],
  ['1e99', 1_000_000],
])('page=%s is page %d', (text, page) => {
  expect(read(`page=${text}`).page).toBe(page)
})

test('a new search returns to the first page and keeps the rest', () => {
  expect(change('page=4&sort=name&tab=x', { q: 'web' })).toBe('sort=name&tab=x&q=web')
})

test('a blank removes its parameter', () => {
  expect(change('q=web&node_id=1', { q: '', node_id: undefined })).toBe('')
})

test('a column sorts up, then down, then not at all', () => {
  const orders = ['-vmid', 'name', '-name'].map((current) => nextSort(current, 'name'))
  expect(orders).toEqual(['name', '-name', undefined])
})
