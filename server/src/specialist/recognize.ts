export { MANIFEST_NAME, PROFILE_NAME, isOurManifest } from '../open-science/specialist-files'
