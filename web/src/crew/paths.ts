/** Such as `crewPath(projectId, 'reviews', reviewId)`. */
export const crewPath = (projectId: string, ...rest: string[]): string =>
  ['/crew', projectId, ...rest.filter(Boolean)].join('/')
