// A game's state, and what it needs from the server. `play.js` shows it.

import { twinOf } from "./boxes.js";

const KINDS = ["yes_no", "choice", "open", "point"];
const PAUSE_MS = 900;

export const UNPLAYED = { hint: null, history: [], target: null, picked: null, typed: "", due: true };

export function newGame(photo, watching) {
  return {
    photo, // `url`, `width` and `height`; the example also has its `objects`
    watching, // whether the Oracle answers, about the object at `target`
    labels: "",
    detected: null, // the finder's objects, once it has looked
    drawn: [], // the visitor's
    scene: null, // both together, as the pipeline gave them back
    move: null, // it is out of date while `due`
    ...UNPLAYED, // `hint` is null until the visitor has said what they are looking for; `picked` ends the game
  };
}

// The history after one more answer. A pointing turn keeps its box, since the objects may yet change.
export function answered({ history, move, scene }, answer) {
  const { question, kind, choices, points_at } = move;
  return [...history, { question, kind, choices, answer, box: scene.objects[points_at]?.box }];
}

export function nextStep(game) {
  if (!game.detected) return { busy: "Looking at the photo…", run: (send) => look(game, send) };
  if (game.due) return { busy: "Thinking…", run: (send) => play(game, send) };
  return game.target !== null && game.move?.question ? { busy: "", run: (send) => askOracle(game, send) } : null;
}

async function look({ photo, hint, labels }, send) {
  const inputs = photo.objects ? { image: photo.url, objects: photo.objects } : photo.url;
  try {
    const { scene } = await send("game", { inputs, parameters: { hint: hint || null, labels: labels || null } });
    return { detected: scene.objects, scene: null, due: true };
  } catch (error) {
    if (!error.message.startsWith("No object was found")) throw error;
    return { detected: [], scene: null, due: true };
  }
}

// A drawn box takes the place of a detected one on the same thing.
async function play({ photo, detected, drawn, scene, hint, history, watching }, send) {
  const twins = drawn.map(({ box }) => twinOf(box, detected));
  const own = drawn.map(({ box, label }, at) => ({ box, label: label || detected[twins[at]]?.label }));
  const objects = [...detected.filter((_, index) => !twins.includes(index)), ...own];
  if (!objects.length) return { scene: null, move: null, due: false };
  const kept = history.filter(({ box }) => !box || twinOf(box, objects) >= 0);
  const turns = kept.map(({ box, ...turn }) => ({ ...turn, points_at: box && twinOf(box, objects) }));
  const inputs = { ...(scene ?? { width: photo.width, height: photo.height, objects }), image: photo.url };
  const parameters = { hint: hint || null, history: turns, kinds: watching ? ["yes_no"] : KINDS };
  const { scene: seen, ...move } = await send("game", { inputs, parameters });
  return { scene: scene && !seen.memory ? scene : seen, move, history: kept, due: false };
}

async function askOracle(game, send) {
  await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  const { answer } = await send("oracle", { scene: game.scene, question: game.move.question, target: game.target });
  return { history: answered(game, answer), due: true };
}
