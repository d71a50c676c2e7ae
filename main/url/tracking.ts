/** Only names that belong to one advertiser or mailer. Words such as `ref` and `sid` often select content. */
const NAMES = [
  'utm_\\w+',
  'gclid|gclsrc|dclid|gbraid|wbraid|gad_source|gad_campaignid|srsltid|_ga|_gl',
  'fbclid|igshid|msclkid|twclid|ttclid|yclid|li_fat_id',
  'mc_cid|mc_eid|mkt_tok|vero_id|oly_anon_id|oly_enc_id',
  '_hsenc|_hsmi|__hssc|__hstc|__hsfp|hsctatracking',
  '(?:pk|mtm)_(?:campaign|kwd|keyword|source|medium)',
  'napm',
];
const TRACKING = new RegExp(`^(?:${NAMES.join('|')})(?:=|$)`, 'i');

/** Takes `name=value` as it stands in a query. */
export function isTrackingParameter(parameter: string): boolean {
  return TRACKING.test(parameter);
}
