export { SKILLS_FOLDER } from '../open-science/specialist-files'
