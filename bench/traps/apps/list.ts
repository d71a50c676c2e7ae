import type { Application } from './application.ts';
import { listings, llgal, mhonarc } from './archives.ts';
import { mediawiki, wordpress } from './publishing.ts';
import { cgit, fossil, gitweb, hgweb } from './repositories.ts';
import { gitea, redmine } from './trackers.ts';

export const applications: Record<string, Application> = {
  listings,
  mhonarc,
  llgal,
  cgit,
  gitweb,
  hgweb,
  fossil,
  gitea,
  redmine,
  mediawiki,
  wordpress: wordpress('/%year%/%monthnum%/%day%/%postname%/'),
  'wordpress-plain': wordpress(''),
};
