import { expect } from 'bun:test'
import { WORKING } from '../../src/contracts/tasks.ts'
import { newUser } from './cli.ts'
import { startDaemon, until } from './daemon.ts'
import { repository, SUMS } from './repository.ts'

/** A real daemon with one project. `env` is usually a scripted model's; `settings` go to the project. */
export async function openDesk(env = {}, { files = SUMS, settings = {}, repositorySettings = {} } = {}) {
  const [user, folder] = [newUser(env), repository(files)]
  const desk = {
    user,
    folder,
    daemon: await startDaemon(user),
    project: '',
    api: (route, body?) => desk.daemon.api(route, body),
    /** The body of a call that must succeed. */
    async must(route, body?) {
      const reply = await desk.api(route, body)
      if (reply.status !== 200) expect({ route, status: reply.status, body: reply.body }).toEqual({ status: 200 })
      return reply.body
    },
    add: async (title, more = {}) =>
      (await desk.must(`POST /api/projects/${desk.project}/tasks`, { title, ...more })).id,
    task: (id) => desk.must(`GET /api/tasks/${id}`),
    /** The task, once it has stopped moving on by itself. */
    rested: (id) => until(() => desk.task(id).then((task) => !WORKING.includes(task.status) && task)),
    /** Such as `act(id, 'implement')`. Gives the task at its next rest. */
    async act(id, action, body = {}) {
      await desk.must(`POST /api/tasks/${id}/${action}`, body)
      return desk.rested(id)
    },
    asked: () => until(async () => (await desk.must('GET /api/inbox'))[0]),
    /** Answers the first thing in the inbox, and gives its task at its next rest. */
    async answer(answer) {
      const { id, taskId } = await desk.asked()
      await desk.must(`POST /api/inbox/${id}`, answer)
      await until(
        async () => (await desk.task(taskId)).status !== 'waiting' || (await desk.must('GET /api/inbox')).length,
      )
      return desk.rested(taskId)
    },
    async restart(signal = 'SIGKILL') {
      await desk.daemon.end(signal)
      desk.daemon = await startDaemon(user, [])
    },
    [Symbol.asyncDispose]: () => desk.daemon.end(),
  }
  desk.project = (await desk.must('POST /api/projects', { folder })).id
  await desk.must(`PATCH /api/projects/${desk.project}`, settings)
  const { repositories } = await desk.must(`GET /api/projects/${desk.project}`)
  await desk.must(`PATCH /api/repositories/${repositories[0].id}`, repositorySettings)
  return desk
}
