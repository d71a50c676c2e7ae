/** Particles and verb endings, which Korean writes onto the word before them: 로봇 + 은. */
const PARTICLES =
  `은 는 이 가 을 를 의 에 와 과 도 만 로 란 으로 에서 에게 에는 에도 에선 와의 과의 와는 과는 로는 로서 로써 부터 까지
  보다 처럼 이란 이나 이다 이며 라는 한테 에서는 에서의 에게는 으로는 으로서 으로써 이라는 로부터 입니다 으로부터 하기 하는 하다 하고 하여
  했다 한다 된다 되는 했던 하였다 되었다 합니다`.split(/\s+/);
const PARTICLES_BY_LENGTH = PARTICLES.toSorted((a, b) => b.length - a.length);
/** Many nouns end in these too: 고양이, 전문가, 제주도. */
const AMBIGUOUS = new Set(['이', '가', '의', '과', '도', '만', '로', '란']);
/** Words that make a question of a query and say nothing of its topic. */
const QUESTION_WORD = /^(?:무엇|누구|언제|어디|얼마|어떻)|^(?:무슨|어떤|어느|누가|왜|몇|뭐)$/;

export const isParticle = (word: string): boolean => PARTICLES.includes(word);
export const isQuestionWord = (word: string): boolean => QUESTION_WORD.test(word);

/**
 * How many syllables are left of a word without its particle or ending; never fewer than two.
 * A word typed `alone` seldom has a particle, so there an ambiguous one is taken for part of it.
 */
export function stemLength(word: string, alone: boolean): number {
  const particle = PARTICLES_BY_LENGTH.find((ending) => word.length - ending.length >= 2 && word.endsWith(ending));
  return !particle || (alone && AMBIGUOUS.has(particle)) ? word.length : word.length - particle.length;
}
