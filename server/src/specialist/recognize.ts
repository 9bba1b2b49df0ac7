export const MANIFEST_NAME = 'manifest.json'
export const PROFILE_NAME = 'specialist.json'

/** Many tools write a `manifest.json`, and most with an `id` or a `version`, so only the format's rarer keys count. */
export const isOurManifest = (text: string): boolean =>
  /"exported_?with_?app_?version"\s*:/i.test(text) || (/"schema_version"\s*:/.test(text) && /"id"\s*:/.test(text))
