import { bundle } from '../../scripts/build/bundle'

// Many tests start the real program.
export default () => (process.env.SKILLWRIGHT_SKIP_BUILD ? undefined : bundle())
