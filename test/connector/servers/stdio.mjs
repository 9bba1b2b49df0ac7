// Usage: stdio.mjs MODE [banner]
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { freezer } from './freezer.mjs'

const [mode, banner] = process.argv.slice(2)
if (banner) console.log(banner)
await freezer(mode, process.env.FREEZER_KEY).connect(new StdioServerTransport())
