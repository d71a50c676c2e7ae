import { HostBase } from './base.ts';
import { Calendars } from './calendars.ts';
import { Clusters } from './clusters.ts';
import { Detections } from './detections.ts';
import { Figures } from './figures.ts';
import { NoiseMasks } from './noise-masks.ts';
import { PageViews } from './page-views.ts';
import { Pages } from './pages.ts';
import { Parameters } from './parameters.ts';
import { Patterns } from './patterns.ts';
import { Sessions } from './sessions.ts';
import { Suggestions } from './suggestions.ts';
import { Texts } from './texts.ts';
import { Tokens } from './tokens.ts';
import { Values } from './values.ts';

/** What has been learnt of one host and is of use to more than one detector. The rest is in their own state. */
export class HostModel extends HostBase {
  readonly pages: Pages = new Pages(this, this.state.tablesOf('pages'));
  readonly tokens: Tokens = new Tokens(this, this.state.tablesOf('tokens'));
  readonly values: Values = new Values(this, this.state.tablesOf('values'));
  readonly figures: Figures = new Figures(this, this.state.tablesOf('figures'));
  readonly texts: Texts = new Texts(this, this.state.tablesOf('texts'), this.state.clauses);
  readonly noiseMasks: NoiseMasks = new NoiseMasks(this, this.state.tablesOf('noiseMasks'));
  readonly patterns: Patterns = new Patterns(this, this.state.tablesOf('patterns'));
  readonly clusters: Clusters = new Clusters(this, this.state.tablesOf('clusters'));
  readonly calendars: Calendars = new Calendars(this, this.state.tablesOf('calendars'));
  readonly pageViews: PageViews = new PageViews(this, this.state.tablesOf('pageViews'));
  readonly sessions: Sessions = new Sessions(this, this.state.tablesOf('sessions'));
  readonly parameters: Parameters = new Parameters(this, this.state.tablesOf('parameters'));
  readonly detections: Detections = new Detections(this, this.state.tablesOf('detections'));
  readonly suggestions: Suggestions = new Suggestions(this, this.state.tablesOf('suggestions'));
}
