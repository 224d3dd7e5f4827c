export const PRODUCTS = [
  { name: 'Tea', cents: 350 },
  { name: 'Coffee', cents: 420, offer: { percent: 10 } },
  { name: 'Scone', cents: 275 },
]
