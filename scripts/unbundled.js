/** These load files of their own at run time, so they ship whole beside the bundles. */
export const unbundledPackages = ['@photostructure/sqlite', 'unpdf'];
