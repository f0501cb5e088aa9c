// The Play tab: say what you are looking for and answer the questions, or watch the models play.

import { Board } from "./board.js";
import { element } from "./dom.js";
import { answered, newGame, nextStep, UNPLAYED } from "./game.js";
import { Sketch } from "./sketch.js";
import { Tab } from "./tab.js";

const MOST_CHARACTERS = 1000;
const LEAST_SIDE = 4; // of a drawn box, in pixels; a smaller one is a slip of the hand
const SURE_SCORE = 0.3; // an object that the finder scores lower has no outline...
const CONTENDER = 0.1; // ...until it has this share of the belief
const RULED_OUT = 0.005;
const ANSWERS = { yes: "Yes", no: "No", "n/a": "Not sure" };
const PLACEHOLDERS = { request: "the mug by the laptop", open: "the red one, on the left" };

export class PlayTab extends Tab {
  #sketch = null;
  #showsDoubtful = false;
  #shownLabels = null;
  nextStep = nextStep;

  constructor() {
    super("play");
    this.board = new Board(this.root, this.find(".scene"), (index) => this.isSeen && this.#pick(index));
    this.onPress(this.control("send"), () => this.#send());
    this.onPress(this.control("restart"), () => this.change(UNPLAYED));
    this.onPress(this.control("look"), () => this.#look());
    this.onPress(this.control("draw"), () => this.#setSketch(this.#sketch ? null : new Sketch()));
    this.onPress(this.control("cancel"), () => this.#setSketch(null));
    this.onPress(this.control("add"), () => this.#addBox());
    this.control("watching").onchange = ({ target }) => this.change({ ...UNPLAYED, watching: target.checked });
  }

  // A list that was typed before any photo is for this one. A later one was for the photo before.
  withPhoto(photo) {
    const labels = this.state && !this.state.photo && !photo?.objects ? this.control("labels").value.trim() : "";
    [this.#sketch, this.#shownLabels] = [null, null];
    return { ...newGame(photo, this.state?.watching ?? false), labels };
  }

  draw(game) {
    const stage = this.#stageOf(game);
    this.say(...this.#statusOf(game, stage));
    this.find(".drawing").hidden = stage !== "drawing";
    this.find(".replies").hidden = !["request", "question"].includes(stage) || game.watching;
    this.find(".labels").hidden = Boolean(game.photo?.objects);
    this.find(".options").replaceChildren(...this.#optionsOf(game, stage));
    this.find(".dialogue").replaceChildren(...dialogueOf(game));
    this.control("typed").placeholder = PLACEHOLDERS[stage] ?? PLACEHOLDERS[game.move?.kind] ?? "or type: no, further left";
    this.control("send").ariaDisabled = stage === "question" && game.due;
    this.control("restart").ariaDisabled = game.hint === null && game.target === null && game.picked === null;
    this.control("draw").ariaDisabled = !game.photo || !game.detected;
    this.control("watching").checked = game.watching;
    if (this.#shownLabels !== game.labels) this.control("labels").value = this.#shownLabels = game.labels;
    this.#drawObjects(game, stage);
  }

  #stageOf({ photo, detected, due, move, hint, watching, target, picked }) {
    if (!photo) return "welcome";
    if (this.#sketch) return "drawing";
    if (detected && !due && !move) return "empty";
    if (picked !== null) return "picked";
    if (watching ? target === null : hint === null) return watching ? "choosing" : "request";
    return due || move.question ? "question" : move.status;
  }

  #statusOf({ move, scene, history, due, target, picked }, stage) {
    const name = (index) => `${scene.objects[index].label || "object"} (${index + 1})`;
    const verdict = () => (move.status === "found" && move.guess === target ? "Right." : `It was ${name(target)}.`);
    const watched = () => target !== null && `${verdict()} Click an object to watch again.`;
    const number = () => `Question ${history.length + 1}${move.kind === "point" ? `, about ${name(move.points_at)}` : ""}:`;
    return {
      welcome: () => ["", ""],
      drawing: () => ["Drag across the object. Or move the box with the arrow keys, and size it with Shift.", ""],
      empty: () => ["You can draw a box, or say what to look for.", "I see nothing in this picture."],
      request: () => ["Say it in your own words. You can click it at any time.", "What are you looking for?"],
      choosing: () => ["The Oracle will know your choice, and the Questioner has to find it.", "Click an object."],
      question: () => (due ? ["", "…"] : [number(), move.question]),
      picked: () => ["Game over.", `You chose ${name(picked)}.`],
      found: () => [watched() || "Game over.", `I think it is ${name(move.guess)}.`],
      unsure: () => [watched() || `The likeliest is ${name(move.guess)}. Click the one that you mean.`, "I'm not sure."],
      not_found: () => [watched() || "It fits nothing that I see. Click it, draw a box round it, or undo.", "I can't find it."],
    }[stage]();
  }

  #optionsOf({ move, due }, stage) {
    const option = (words, action) => {
      const ariaDisabled = stage === "question" && due;
      return this.onPress(element("button", { type: "button", className: "primary", ariaDisabled }, words), action);
    };
    if (stage === "request") return [option("I'd rather you asked", () => this.change({ hint: "", due: true }))];
    const own = move?.kind === "choice" ? [...move.choices.map((choice) => [choice, choice]), ["no", "Neither"]] : [];
    const usual = ["choice", "open"].includes(move?.kind) ? [["n/a", ANSWERS["n/a"]]] : Object.entries(ANSWERS);
    return [...own, ...usual].map(([answer, words]) => option(words, () => this.#answer(answer)));
  }

  // A share allows for the chance that the object is none of these.
  #drawObjects({ photo, scene, move, drawn, due, target, picked }, stage) {
    const hasBelief = move && !["request", "choosing", "picked"].includes(stage);
    const lit = { found: move?.guess, question: due ? null : move?.points_at, picked }[stage];
    const objects = (scene?.objects ?? []).map((item, index) => {
      const belief = hasBelief ? move.belief[index] * (1 - move.missing) : undefined;
      const look = [index === lit && "lit", index === target && "target"].filter(Boolean).join(" ");
      const isDoubtful = item.score < SURE_SCORE && !(belief >= CONTENDER) && !look;
      return { ...item, belief, isDoubtful, hidden: isDoubtful && !this.#showsDoubtful, look: look || (belief < RULED_OUT ? "ruled-out" : "") };
    });
    if (photo) this.board.show({ ...photo, photo: this.image, objects });
    if (this.#sketch) this.find(".scene").append(this.#sketch.sheet);
    const chips = objects.flatMap((item, index) => (item.hidden ? [] : [this.#chipOf(item, index)]));
    if (scene && hasBelief && move.missing >= CONTENDER) chips.push(shareChip("span", ["none of these"], move.missing));
    const doubtful = objects.filter((item) => item.isDoubtful).length;
    if (doubtful) chips.push(this.#actionChip(`${this.#showsDoubtful ? "Hide" : "Show"} ${doubtful} doubtful`, () => this.#toggleDoubtful()));
    const removals = (scene ? drawn : []).map((thing, at) => {
      const words = `Remove box ${objects.length - drawn.length + at + 1}`;
      return this.#actionChip(words, () => this.#withObjects({ drawn: drawn.filter((each) => each !== thing) }));
    });
    this.find(".chips").replaceChildren(...chips, ...removals);
  }

  #chipOf({ label, belief, look }, index) {
    const chip = shareChip("button", [element("b", {}, `${index + 1}`), element("span", {}, label || "object")], belief);
    chip.className += ` ${look}`;
    chip.dataset.object = index;
    return this.onPress(chip, () => this.#pick(index));
  }

  #actionChip(words, action) {
    return this.onPress(element("button", { type: "button", className: "chip action" }, words), action);
  }

  #toggleDoubtful() {
    this.#showsDoubtful = !this.#showsDoubtful;
    this.redraw();
  }

  #pick(index) {
    this.change(this.state.watching ? { ...UNPLAYED, target: index } : { picked: index });
  }

  // A request makes the finder look again, for the thing meant.
  #send() {
    const text = this.textIn("typed", MOST_CHARACTERS);
    if (!text) return;
    if (this.state.hint !== null) this.#answer(text);
    else if (this.state.photo.objects) this.change({ hint: text, typed: "", due: true });
    else this.#withObjects({ hint: text, typed: "", detected: null });
  }

  #answer(answer) {
    this.change({ history: answered(this.state, answer), typed: "", due: true });
  }

  #look() {
    if (this.state.photo) this.#withObjects({ labels: this.control("labels").value.trim(), detected: null });
  }

  #setSketch(sketch) {
    this.#sketch = sketch;
    this.control("thing").value = "";
    this.complain("");
    this.redraw();
    sketch?.sheet.focus();
  }

  #addBox() {
    const box = this.#sketch.boxIn(this.state.photo);
    const label = this.textIn("thing", MOST_CHARACTERS);
    if (!box || Math.min(box.xmax - box.xmin, box.ymax - box.ymin) < LEAST_SIDE) {
      this.complain("Drag across the photo first, from one corner of the object to the other.");
    } else if (label !== null) {
      this.#sketch = null;
      this.#withObjects({ drawn: [...this.state.drawn, { box, label }] });
    }
  }

  // The answers so far still hold. An index into the old objects doesn't.
  #withObjects(changes) {
    const history = this.state.watching ? [] : this.state.history;
    this.change({ scene: null, move: null, history, target: null, picked: null, due: true, ...changes });
  }
}

function shareChip(tag, children, share) {
  const chip = element(tag, { className: "chip" }, ...children);
  if (share === undefined) return chip;
  chip.style.setProperty("--belief", share);
  chip.append(element("i", {}, `${Math.round(100 * share)}%`));
  return chip;
}

// A typed answer to a yes/no question is shown beside how it was heard.
function dialogueOf({ hint, history, move }) {
  const row = (question, said, ...rest) => {
    return element("li", {}, element("span", { dir: "auto" }, question, ...(said ? [element("q", {}, said)] : [])), ...rest);
  };
  const turns = history.map(({ question, kind, answer }, at) => {
    const heard = answer in ANSWERS ? answer : ["yes_no", "point"].includes(kind) && move?.heard[at]?.answer;
    const badge = heard ? [element("b", { className: heard }, ANSWERS[heard])] : [];
    return row(question, answer in ANSWERS ? "" : answer, ...badge);
  });
  return hint ? [row("What are you looking for?", hint), ...turns] : turns;
}
