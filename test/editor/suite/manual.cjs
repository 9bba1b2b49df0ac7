const assert = require('node:assert/strict')
const { RUN, run, until } = require('../helpers.cjs')
const { palette, screenshot, webview } = require('../window.cjs')

const brokenPictures = (frame) =>
  frame.locator('img').evaluateAll((images) => images.filter((image) => !image.naturalWidth).map(({ alt }) => alt))

describe('The manual', () => {
  it('opens with its pictures, and its links lead to its pages', async () => {
    await palette('Skillwright: Open Manual')
    const readme = await webview('.markdown-body img')
    await until(async () => (await brokenPictures(readme)).length === 0, 'every picture')
    await screenshot('manual')
    await readme.locator('a[href$="docs/rules.md"]').first().click()
    await webview('h1#rules')
  })

  it("is named on the extension's page, where nothing is broken", async function () {
    // A checkout shows the README itself there.
    if (!RUN.vsix) this.skip()
    await run('extension.open', 'skillwright.skillwright')
    const page = await webview('blockquote')
    await screenshot('extension-page')
    assert.match(await page.locator('body').innerText(), /Skillwright: Open Manual/)
    assert.deepEqual(await brokenPictures(page), [])
    assert.deepEqual(await page.locator('a:not([href])').allInnerTexts(), [])
  })
})
