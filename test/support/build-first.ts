import { bundle } from '../../scripts/build/bundle'

// Many tests start the real program.
export default bundle
