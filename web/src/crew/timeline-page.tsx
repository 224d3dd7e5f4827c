import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Moment, Tone } from '../../../src/contracts/crew/core.ts'
import { Markdown } from '../desk/markdown.tsx'
import { Empty, View } from '../desk/parts.tsx'
import { Loaded } from '../ui/states.tsx'
import type { PageProps } from './pages.ts'
import { Earlier, usePages } from './paging.tsx'
import { Onward } from './parts.tsx'
import { Avatar, PEOPLE } from './people.tsx'

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' })
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' })

const TONES: Record<Tone, string> = {
  plain: '',
  good: 'rounded-xl bg-good-soft px-3 py-2',
  bad: 'rounded-xl bg-bad-soft px-3 py-2',
  'needs-you': 'rounded-xl bg-tool-soft px-3 py-2',
}

/** What was said, and where it leads. The user's own words are shown as typed. */
export function Said({ moment: { author, text, tone, link } }: { moment: Moment }): ReactNode {
  return (
    <div className={`min-w-0 ${TONES[tone]}`}>
      {author === 'user' ? (
        <p dir="auto" className="leading-relaxed whitespace-pre-wrap">
          {text}
        </p>
      ) : (
        <Markdown>{text}</Markdown>
      )}
      <Onward to={link} />
    </div>
  )
}

function Entry({ moment }: { moment: Moment }): ReactNode {
  return (
    <li className="group flex gap-3">
      <time dateTime={moment.at} className="w-17 shrink-0 pt-1.5 text-right text-xs text-muted max-sm:hidden">
        {TIME.format(new Date(moment.at))}
      </time>
      <div className="flex flex-col items-center">
        <Avatar author={moment.author} />
        <span className="w-px grow bg-line group-last:hidden" />
      </div>
      <div className="max-w-2xl min-w-0 space-y-1 pt-1 pb-5 group-last:pb-0">
        <p className="font-semibold">
          {PEOPLE[moment.author].name}{' '}
          <span className="text-xs font-normal text-muted sm:hidden">{TIME.format(new Date(moment.at))}</span>
        </p>
        <Said moment={moment} />
      </div>
    </li>
  )
}

export function TimelinePage({ project }: PageProps): ReactNode {
  const pages = usePages('GET /api/projects/:id/timeline', project.id)
  return (
    <View title="Timeline" hint="Everything that happened, and who did it.">
      <Loaded query={pages}>
        {(moments) =>
          moments.length === 0 ? (
            <Empty icon={History} title="Nothing has happened yet">
              Messages, deploys, incidents and your decisions are written down here.
            </Empty>
          ) : (
            [...Map.groupBy(moments, ({ at }) => DAY.format(new Date(at)))].map(([day, ofDay]) => (
              <section key={day} className="space-y-2">
                <h2 className="eyebrow">{day}</h2>
                <ol className="panel p-4">
                  {ofDay.map((moment) => (
                    <Entry key={moment.id} moment={moment} />
                  ))}
                </ol>
              </section>
            ))
          )
        }
      </Loaded>
      <Earlier pages={pages} />
    </View>
  )
}
