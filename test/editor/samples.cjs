// The samples of the other tests, which are TypeScript.
module.exports = require('tsx/cjs/api').require('../support/samples.ts', __filename)
