// Apart from the schemas, so that the page can know them without loading zod.
export const MAX_IMAGES = 10
export const MAX_IMAGE_BYTES = 5 * 2 ** 20
export const MAX_IMPORT_BYTES = 500 * 2 ** 20
/** Of runs, and of Claude Code's conversations. */
export const PAGE_ROWS = 50
export const MAX_CLONE_BYTES = 2 * 2 ** 30
export const MAX_CLONE_MINUTES = 10
