import { CONNECTOR_JOBS } from './connector'
import { DELIVERY_JOBS } from './delivery'
import { LIBRARY_JOBS } from './library'
import { SHIPPING_JOBS } from './shipping'
import { SUBMISSION_JOBS } from './submission'

/** The long actions of the editor. Each calls the function that its command-line twin calls. */
export const JOBS = { ...SHIPPING_JOBS, ...CONNECTOR_JOBS, ...LIBRARY_JOBS, ...DELIVERY_JOBS, ...SUBMISSION_JOBS }
