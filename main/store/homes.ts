export { Locations as Homes } from './locations.ts';
