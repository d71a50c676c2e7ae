import { routeOf } from '../../../url/shapes.ts';
import { mix } from '../features/hash.ts';
import { scriptOf } from '../features/tokens.ts';
import { isParameter, pathOf, type Token, type UrlFeatures } from '../features/url.ts';
import { doublesNumber, valuesOf } from '../features/values.ts';
import { ModelPart } from './base.ts';

/** A small number means something else in every slot, so it is known only under the same name in its section, or the same folder. */
function numberId(url: UrlFeatures, token: Token): number {
  const { tokens } = url;
  if (token.inPath) return mix(tokens[tokens.indexOf(token) - 1]?.valueHash ?? 0, token.valueHash);
  const leader = tokens.find(isParameter);
  const router = leader && /^[a-z]+$/.test(leader.value) ? leader.hash : 0;
  // Every revision has the same settings: `/commit/4f2a…?context=3`.
  const script =
    routeOf(url) || pathOf(url).some(({ kind }) => kind === 'id') ? (pathOf(url)[0]?.hash ?? 0) : scriptOf(url);
  return mix(mix(script, router), token.hash);
}

const idsOf = (url: UrlFeatures, token: Token): number[] =>
  token.shape === '{n}' ? [numberId(url, token)] : valuesOf(token);

/** The names, hashes and numbers in the addresses fetched so far, in whatever slot and spelling. */
export class Values extends ModelPart {
  private readonly seen = this.tables.counter('seen');
  /** Of a page: the rarest value in its address, which is the one that names it. */
  private readonly subjects = this.tables.map('subjects');

  /**
   * The tokens that no fetched address has had. A number that the linking page has too is carried over, not new.
   * `isEntry`: the link is one of a pager's entries, whose number equals the pager's only by chance.
   */
  newTokens(url: UrlFeatures, from: UrlFeatures, isEntry = false): Token[] {
    const isCarried = (token: Token): boolean =>
      from.tokens.some(
        (other) =>
          (!isEntry || other.slot === token.slot) &&
          (other.valueHash === token.valueHash || doublesNumber(other, token)),
      );
    return url.tokens.filter((token) => !idsOf(url, token).every((id) => this.seen.get(id)) && !isCarried(token));
  }

  /** Those of the pages whose subject this address names. */
  namedBy(url: UrlFeatures, pageIds: Iterable<number>): number[] {
    const values = url.tokens.flatMap(valuesOf);
    return [...pageIds].filter((id) => values.includes(this.subjects.get(id)));
  }

  remember(url: UrlFeatures): void {
    let [subject, fewest] = [0, Infinity];
    for (const token of url.tokens) {
      idsOf(url, token).forEach((id, index) => {
        const times = this.seen.increment(id);
        if (times <= fewest) [subject, fewest] = [valuesOf(token)[index] ?? 0, times];
      });
    }
    this.subjects.set(url.id, subject);
  }
}
