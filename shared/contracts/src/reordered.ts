/**
 * The items that `order` names swap places among themselves, and the others stay where they are.
 * So an order that is partial, or older than the list, neither loses an item nor brings one back.
 */
export function reordered<Item extends { id: number }>(
  items: readonly Item[],
  order: readonly number[],
): Item[] {
  const places = new Map(order.map((id, place) => [id, place]))
  const named = items
    .filter(({ id }) => places.has(id))
    .sort((a, b) => (places.get(a.id) ?? 0) - (places.get(b.id) ?? 0))
  return items.map((item) => (places.has(item.id) ? (named.shift() ?? item) : item))
}
