// What a good model would do in the SUMS repository, whose check is `npm test`.
import { SUMS } from './repository.ts'
import { call, say } from './scripted-model.ts'

export const FINDINGS = {
  refutations: ['The starting value is not at fault: an empty list gives 0.'],
  hypothesis: '`sum` drops the first number with `slice(1)`.',
  evidence: [{ path: 'src/sum.js', from: 2, quote: 'numbers.slice(1)', shows: 'The first number is cut off.' }],
  files: [
    { path: 'src/sum.js', action: 'change', why: 'Add up every number.' },
    { path: 'test/sum.test.js', action: 'change', why: 'Test a list that has numbers.' },
  ],
  criteria: ['`sum([1, 2, 3])` is 6.', '`sum([])` is still 0.'],
  tests: ['`sum([1, 2, 3])` equals 6.'],
  outOfScope: ['Lists that hold anything but numbers.'],
}

export const FIXED = {
  'src/sum.js': SUMS['src/sum.js'].replace('.slice(1)', ''),
  'test/sum.test.js': `${SUMS['test/sum.test.js']}assert.equal(sum([1, 2, 3]), 6)\n`,
}

export const REPORT = {
  outcome: 'done',
  summary: '`sum` now adds the first number too.',
  evidence: [
    { criteria: [1], command: 'npm test', shows: 'The new test expects 6.' },
    { criteria: [2], path: 'src/sum.js', from: 2, shows: 'The sum still starts from 0.' },
  ],
}

export const submitSpec = (changes = {}) => call('submit_spec', { ...FINDINGS, ...changes })
export const finish = (changes = {}) => call('finish', { ...REPORT, ...changes })

/** Two turns of the built-in engine. */
export const investigation = () => [[call('read', { path: 'src/sum.js' })], [submitSpec()]]

/** Two turns of the built-in engine that mend the bug and add a test, but do not end the run. */
export const fixing = () => [
  Object.keys(FIXED).map((path) => call('read', { path })),
  [
    say('The first number is dropped.'),
    ...Object.entries(FIXED).map(([path, content]) => call('write', { path, content })),
  ],
]

/** Three turns, for the spec of `investigation`. They also serve a vibe task that has no criteria. */
export const implementation = () => [...fixing(), [finish()]]
