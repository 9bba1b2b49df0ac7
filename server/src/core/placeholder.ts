/** Marks the text that a scaffold leaves for the author to write. */
export const PLACEHOLDER = 'REPLACE ME'
