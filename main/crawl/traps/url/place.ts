export { featuresOf as placeOf } from '../features/url.ts';
