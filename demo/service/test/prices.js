import assert from 'node:assert'
import { priceOf } from '../src/prices.js'

assert.equal(priceOf({ cents: 420, offer: { percent: 10 } }), '$3.78')
console.log('1 test passed')
