/* eslint-disable @typescript-eslint/no-require-imports -- Rules are synchronous, and many runs need neither parser. */
import type * as LezerPython from '@lezer/python'
import type * as Unbash from 'unbash'
import { lazy } from '../core/lazy'

export const pythonParser = lazy(() => (require('@lezer/python') as typeof LezerPython).parser)

export const shellParser = lazy(() => require('unbash') as typeof Unbash)
