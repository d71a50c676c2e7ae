import { claim, judgeTwin, twinPenalty } from './aliases/twins.ts';
import { judgeCutOff } from './endless-responses.ts';
import { judgeGrowth } from './generated/growth.ts';
import { Fact } from './memory/host-memory.ts';
import type { Judgement } from './model/boundary.ts';
import type { Approach, Objection, Scene } from './scene.ts';
import { judgeView } from './views/evidence.ts';
import { hasViewWord } from './views/view.ts';
import { takeBearing, type Bearing } from './yield/bearing.ts';
import { yieldPenalty } from './yield/budget.ts';
import { judgeYield } from './yield/judge.ts';
import { editRegion } from './yield/regions.ts';

/** A view can be judged only once its page has been fetched. */
const VIEW_PENALTY = 2;

function firstObjection(scene: Scene, approach: Approach, bearing: Bearing, fetching: boolean): Objection | undefined {
  const { settings, memory } = scene;
  if (memory.recall(Fact.sample, approach.place.id)) return undefined;
  return (
    (settings.aliases ? judgeTwin(scene, approach) : undefined) ??
    judgeGrowth(scene, approach, fetching) ??
    (settings.endlessResponses ? judgeCutOff(scene, approach) : undefined) ??
    (settings.views ? judgeView(scene, approach) : undefined) ??
    judgeYield(scene, approach, bearing)
  );
}

function penaltyOf(scene: Scene, approach: Approach, bearing: Bearing): number {
  const { settings } = scene;
  return Math.max(
    settings.yield ? yieldPenalty(approach, bearing) : 0,
    settings.aliases ? twinPenalty(scene, approach.place) : 0,
    settings.views && hasViewWord(scene.memory, approach.place) ? VIEW_PENALTY : 0,
  );
}

export function judgeLink(scene: Scene, approach: Approach): Judgement {
  const bearing = takeBearing(scene, approach);
  if (!bearing.vouched) scene.memory.note(Fact.doubted, approach.place.id);
  return (
    firstObjection(scene, approach, bearing, false)?.hold ?? {
      hold: false,
      penalty: penaltyOf(scene, approach, bearing),
    }
  );
}

export function judgeFetch(scene: Scene, approach: Approach, penalty: number): Judgement {
  const bearing = takeBearing(scene, approach);
  const objection = firstObjection(scene, approach, bearing, true);
  if (objection?.gate?.passes) {
    objection.gate.passes--;
    scene.memory.note(Fact.sample, approach.place.id);
  } else if (objection) return objection.hold;
  const deserved = objection ? 0 : penaltyOf(scene, approach, bearing);
  if (deserved > penalty) return { hold: false, penalty: deserved };
  if (scene.settings.aliases) claim(scene, approach.place);
  // This budget is so small that requests in flight must count.
  if (bearing.looping && bearing.region) editRegion(scene, bearing.region.id).loopRun++;
  return { hold: false, penalty };
}
