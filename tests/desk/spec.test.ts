import { expect, test } from 'bun:test'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import Markdown from 'react-markdown'
import remarkGfm from 'remark-gfm'
import { oneLine } from '../../src/contracts/text.ts'
import { addImage } from '../../src/desk/board/images.ts'
import { saveTask } from '../../src/desk/records.ts'
import { implementationBrief, investigationBrief } from '../../src/desk/roles/briefs.ts'
import { compactList } from '../../src/desk/roles/file-list.ts'
import { criteriaOfDescription, readSpec } from '../../src/desk/spec/read.ts'
import { checkSpec, scopeOf } from '../../src/desk/spec/spec.ts'
import { writeSpec } from '../../src/desk/spec/write.ts'
import { textOf } from '../../src/contracts/messages.ts'
import { FINDINGS } from '../support/desk-turns.ts'
import { SUMS } from '../support/repository.ts'
import { scratch } from '../support/scratch.ts'
import { sitesOf } from './sites.ts'

const start = await sitesOf({
  ...SUMS,
  'AGENTS.md': 'Use tabs.',
  'CLAUDE.md': 'See above.',
  'web/CLAUDE.md': 'No classes.',
})

const PIECES = [
  ...'` `` ``` ~~~ ~ * ** _ __ # - + > | = --- \\ [ ] ( ) ! < <!-- <b> & &amp; : . 1. 2) a b é 😀'.split(' '),
  ...'\n,\n\n,\r\n,\t, ,    ,[ ] ,[x]: y,www.a.com/b_,http://a.b/*c,`src/x.js:1`'.split(','),
  ...'\n## Acceptance criteria\n,\nFiles:\n,Acceptance criteria,**Evidence**'.split(','),
]
const raw = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''))
const text = raw.filter((each) => oneLine(each) !== '')
const some = (each) => fc.array(each, { minLength: 1, maxLength: 3 })
const path = fc.constantFrom('src/a.js', 'app/[id]/page.tsx', 'a b/__init__.py', 'new', 'docs/é*.md')
const findings = fc.record({
  refutations: some(text),
  hypothesis: text,
  evidence: some(
    fc.record({ path, from: fc.integer({ min: 1, max: 5 }), to: fc.constant(5), quote: raw, shows: text }),
  ),
  files: some(fc.record({ path, action: fc.constantFrom('change', 'new', 'delete'), why: text })),
  criteria: some(text),
  tests: some(text),
  outOfScope: some(text),
})

test('a spec reads back as it was written, whatever its texts hold', () => {
  // Markdown drops the spaces just inside a code span.
  const plain = (words = '') => oneLine(words).replaceAll(/ ?` ?/g, '`')
  const cited = ({ path, from, to, quote }) => [path, from, to, plain(quote)]
  const property = fc.property(findings, (given) => {
    const { criteria, files, citations } = readSpec(writeSpec(given))
    expect(criteria.map(plain)).toEqual(given.criteria.map(plain))
    expect(files).toEqual(given.files.map(({ path, action }) => ({ path, isNew: action === 'new' })))
    expect(citations.map(cited)).toEqual(given.evidence.map(cited))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('the page shows just the sections and items that were given', () => {
  const property = fc.property(findings, (given) => {
    const html = renderToStaticMarkup(createElement(Markdown, { remarkPlugins: [remarkGfm] }, writeSpec(given)))
    const items = Object.values(given).filter(Array.isArray).flat().length
    expect([html.match(/<h\d>/g).length, html.match(/<li>/g).length]).toEqual([7, items])
    expect(html).not.toMatch(/<(img|input|table|del|blockquote|hr)/)
  })
  fc.assert(property, { seed: 1, numRuns: 30 })
})

test.each([
  '# Plan\r\n### ACCEPTANCE CRITERIA:\r\n1) One\r\n2) Two\r\n### Files\r\n* src/a.js - mend\r\n',
  '**Acceptance criteria**\n\n- [ ] One\n- [x] Two\n\nThanks.\n\n- no\n\nFiles to change:\n- Update `./src/a.js`, as `b.js` does',
  'Done when\n---\nOne\n\nTwo\n\nAffected files\n---\n| File | Why |\n|-|-|\n| src/a.js:3 | x |',
  '## 4. Acceptance criteria (all)\n### First\n- One\n### Second\n- Two\n- ~~Three~~\n## Later\n- no\n## Scope\n`src/a.js`\n## Out of scope\n- b.js',
  '```\n## Acceptance criteria\n- no\n```\n<!--\n## Criteria\n- no\n-->\n## Criteria\n+ One\n+ *Two*\n## Files\n- src/a.js',
  'Acceptance criteria:\nOne\nTwo\n\nFiles: src/a.js',
])('reads what people write: %j', (spec) => {
  expect(readSpec(spec)).toMatchObject({ criteria: ['One', 'Two'], files: [{ path: 'src/a.js', isNew: false }] })
})

test("a description's criteria are its open boxes and its acceptance criteria", () => {
  expect(criteriaOfDescription('Steps:\n- open it\n- click\n\n```\n- [ ] no\n```')).toEqual([])

  expect(criteriaOfDescription(`- [ ] One\n${'- '.repeat(2000)}deep`)).toEqual(['One'])
  const description = '- [x] I searched\n- [ ] Three\n  - [ ] Four\n\nIt fails.\nAcceptance criteria:\n- One\n- [ ] Two'
  expect(criteriaOfDescription(description)).toEqual(['One', 'Two', 'Three', 'Four'])
})

test('a scope covers files, folders and globs', () => {
  const covers = scopeOf('## Files\n- `app/[id]/a.ts`, `docs/` and `test/*.js`: unlike `b.ts`\n- Makefile')
  const paths = ['app/[id]/a.ts', 'docs/a/b.md', 'test/a.js', 'Makefile']
  expect([...paths, 'app/i/a.ts', 'docs2/a', 'test/a/b.js', 'b.ts'].filter(covers)).toEqual(paths)
})

test('submit_spec sends back what the repository does not bear out', async () => {
  const site = await start({ project: { protectedPaths: ['package.json'] } })
  symlinkSync(scratch({ 'a.txt': 'a' }), join(site.worktree.path, 'out'))
  const [submit] = (await investigationBrief(site)).tools
  const full = { ...FINDINGS.evidence[0], path: join(site.worktree.path, 'src/sum.js') }
  expect(await submit.run({ ...FINDINGS, evidence: [full] })).toEqual({ finish: writeSpec(FINDINGS) })

  const cite = (path, from, quote?) => ({ path, from, quote, shows: 'It is so.' })
  const list = (path, action) => ({ path, action, why: 'It must.' })
  const evidence = [
    cite('src/no.js', 1),
    cite('src/sum.js', 4),
    cite('src/sum.js', 1, 'slice(1)'),
    cite('src/sum.js', 2, 'map'),
    cite('out/a.txt', 1),
  ]
  const files = [
    list('src/sum.js', 'new'),
    list('b.js', 'change'),
    list('../b.js', 'new'),
    list('package.json', 'change'),
  ]
  const refusal = await submit.run({ ...FINDINGS, evidence, files }).catch(({ message }) => message)
  expect(refusal.split('\n').slice(1, -1)).toEqual([
    '- src/no.js is cited, but there is no such file.',
    '- src/sum.js:4 is cited, but the file ends at line 3.',
    '- The quote is not at src/sum.js:1: it starts at line 2.',
    '- The quote is not at src/sum.js:2, nor anywhere in that file.',
    '- out/a.txt is cited, but is outside the repository.',
    '- src/sum.js is marked as new, but exists.',
    '- b.js does not exist, and is not marked as new.',
    '- ../b.js is listed, but is outside the repository.',
    '- package.json is listed, but the project protects it.',
  ])
  await expect(checkSpec(site, '## Acceptance criteria\n\n## Files\n- a.js')).rejects.toThrow('at least one')
})

test('a brief holds what the agent needs, under a system prompt that does not vary', async () => {
  const earlier = await start({ task: { title: 'Add sums' }, engine: 'claude-code' })
  await saveTask(earlier.desk.store, earlier.task, { status: 'done', verdict: '{"summary":"It is in src/sum.js."}' })
  const site = await start({
    task: { description: 'It is one short.', dependsOn: [earlier.task.id] },
    project: { rules: ['No new packages.'], protectedPaths: ['vendor/'], grants: ['command: git tag'] },
    settings: { packageFolder: 'web' },
    spec: writeSpec(FINDINGS),
  })
  const base64 = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
  await addImage(site.desk, site.task.id, { name: 'shot.png', base64 })
  const [asking, doing] = [await investigationBrief(site), await implementationBrief(site, 'http://127.0.0.1:5173')]
  const shared = [
    'It is one short.',
    'Done. It is in src/sum.js.',
    'No new packages.',
    '`vendor/`',
    'Use tabs.',
    'No classes.',
    '`web`',
    '`npm test`',
  ]
  const lacking = ({ prompt }, wanted) => wanted.filter((words) => !textOf(prompt).includes(words))
  expect(lacking(asking, [...shared, 'test/: sum.test.js'])).toEqual([])
  expect(lacking(doing, [...shared, site.spec.text, '`git tag`', '`node --test`', ':5173'])).toEqual([])
  for (const { prompt } of [asking, doing]) expect(prompt.find(({ source }) => source).source.data).toBe(base64)

  expect(textOf(doing.prompt).split(FINDINGS.criteria[0])).toHaveLength(2)
  const unnumbered = await implementationBrief({ ...site, spec: { text: '## Criteria\n- One.\n- Two.' } })
  expect(textOf(unnumbered.prompt)).toEndWith('1. One.\n2. Two.')

  const vibe = await implementationBrief(earlier)
  expect([vibe.system, vibe.tools[0].spec]).toEqual([doing.system, doing.tools[0].spec])
  expect(lacking(vibe, ['Use tabs.'])).toEqual(['Use tabs.'])
})

test('a long file list is cut, and keeps the package in view', () => {
  const paths = Array.from({ length: 20_000 }, (_, index) => `packages/p${index % 2000}/src/file${index}.ts`)
  const list = compactList(['README.md', ...paths], 'packages/p1999')
  expect(list.length).toBeLessThan(8100)
  expect(list).toMatch(/^\.\/: README\.md\n.*p1999\/src\/: file1999\.ts.* and 6 more\n.*more folders\)$/s)
})
