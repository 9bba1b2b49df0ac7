export interface Progress {
  label: string
  done: number
  total: number
}

/** How a long action reports, and learns that it should stop. */
export interface TaskControl {
  signal?: AbortSignal
  onProgress?: (progress: Progress) => void
}
