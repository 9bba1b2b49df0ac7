export { HOSTS, type Host } from '../core/target'
