/* eslint-disable @typescript-eslint/no-require-imports -- Rules are synchronous, and most runs never need this parser. */
import type * as Yaml from 'yaml'
import { lazy } from '../core/lazy'

/** The marketplace's parser, whose document model keeps comments. What the app reads is for js-yaml to say. */
export const yamlLibrary = lazy(() => require('yaml') as typeof Yaml)
