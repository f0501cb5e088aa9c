// The Ask tab: a conversation about a photo.

import { Board } from "./board.js";
import { area, holds } from "./boxes.js";
import { element } from "./dom.js";
import { Tab } from "./tab.js";

const QUESTIONS = 3;
const MOST_IN_ANSWER = 4000;
const MOST_IN_TOPIC = 1000;
const SURE_SCORE = 0.15;
const REACH = 0.18; // a click beside all objects means what lies within this share of the photo's shorter side
const NO_TOPIC = { about: "", click: null, thing: null };
const UNASKED = { questions: null, typed: "" };

export class AskTab extends Tab {
  #shown = {};

  // The server says whether its model `converses`, and whether it can `play`, which gives this tab a finder.
  constructor({ converses, play }) {
    super("ask");
    Object.assign(this, { converses, hasFinder: play, board: new Board(this.root, this.find(".scene"), () => {}) });
    this.find(".settings").hidden = this.control("restart").hidden = !converses;
    this.find(".scene").classList.toggle("clickable", converses);
    if (converses) this.onPress(this.find(".scene"), (event) => this.#click(event));
    this.onPress(this.control("send"), () => this.#send());
    this.onPress(this.control("skip"), () => this.change({ ...UNASKED, history: this.#after("") }));
    this.onPress(this.control("restart"), () => this.change({ ...UNASKED, ...NO_TOPIC, history: [] }));
    this.onPress(this.control("use-about"), () => this.#use("about", MOST_IN_TOPIC, (about) => this.#turnTo({ about })));
    this.onPress(this.control("use-context"), () => this.#use("context", MOST_IN_ANSWER, (context) => this.#know({ context })));
    this.control("child").onchange = ({ target }) => this.#know({ child: target.checked });
    this.control("typed").onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.control("send").click();
    };
  }

  // What was said of the photo before any was chosen is about this one.
  withPhoto(photo) {
    const context = this.state && !this.state.photo ? this.control("context").value.trim() : "";
    const objects = photo?.objects ?? null; // the finder's, once a click has needed them
    this.#shown = {};
    return { photo, objects, context, child: this.state?.child ?? false, history: [], ...NO_TOPIC, ...UNASKED };
  }

  nextStep(state) {
    if (state.click && !state.thing) return { busy: "Looking at it…", run: (send) => this.#findThing(state, send) };
    return state.questions ? null : { busy: "Thinking…", run: (send) => ask(state, send) };
  }

  draw({ photo, history, questions, thing, child, ...state }) {
    const [first, ...others] = questions ?? [];
    if (first) this.say(first.lead_in ?? "", first.question);
    else if (questions) this.say("", history.length ? "Thank you for talking with me." : "I see nothing to ask about.");
    else this.say("", photo ? "…" : "");
    this.find(".dialogue").replaceChildren(...history.filter((turn) => turn.answer).map(rowOf));
    this.find(".others").replaceChildren(...others.map((other) => this.#otherOf(other)));
    this.find(".replies").hidden = !this.converses || !photo || questions?.length === 0;
    this.control("send").ariaDisabled = this.control("skip").ariaDisabled = !first;
    this.control("restart").ariaDisabled = !(history.length || state.about || thing);
    this.control("child").checked = child;
    for (const name of ["about", "context"]) {
      if (this.#shown[name] !== state[name]) this.control(name).value = this.#shown[name] = state[name];
    }
    if (photo) this.board.show({ ...photo, photo: this.image, objects: thing ? [{ ...thing, look: "lit" }] : [] });
  }

  // Each question keeps what was typed for it.
  #otherOf(other) {
    if (!this.converses) return element("p", { className: "prompt", dir: "auto" }, other.question);
    return this.onPress(element("button", { type: "button", dir: "auto" }, other.question), () => {
      const [first, ...rest] = this.state.questions;
      const left = { ...first, typed: this.state.typed };
      this.change({ questions: [other, ...rest.map((each) => (each === other ? left : each))], typed: other.typed ?? "" });
    });
  }

  // The history after the open question, if there is one. An empty answer skips it.
  #after(answer) {
    const { history, questions } = this.state;
    return questions?.length ? [...history, { ...questions[0], answer }] : history;
  }

  // From here on, the answer leads the conversation.
  #send() {
    const answer = this.textIn("typed", MOST_IN_ANSWER);
    if (answer) this.change({ ...UNASKED, ...NO_TOPIC, history: this.#after(answer) });
  }

  #use(name, most, action) {
    const text = this.textIn(name, most);
    if (text !== null) action(text);
  }

  #know(changes) {
    this.change({ ...UNASKED, ...changes });
  }

  #turnTo(topic) {
    this.change({ ...UNASKED, ...NO_TOPIC, ...topic, history: this.#after("") });
  }

  #click({ clientX, clientY }) {
    const { x, y, width, height } = this.find(".scene").getBoundingClientRect();
    const { photo } = this.state;
    this.#turnTo({ click: [((clientX - x) / width) * photo.width, ((clientY - y) / height) * photo.height] });
  }

  // The smallest object under the click, or else the place around it.
  async #findThing({ photo, objects, click: [x, y] }, send) {
    objects ??= this.hasFinder ? await findObjects(photo, send) : [];
    const under = objects.filter(({ box }) => holds(box, x, y)).sort((a, b) => area(a.box) - area(b.box));
    const reach = REACH * Math.min(photo.width, photo.height);
    const [xmin, ymin] = [Math.max(x - reach, 0), Math.max(y - reach, 0)];
    const box = { xmin, ymin, xmax: Math.min(x + reach, photo.width), ymax: Math.min(y + reach, photo.height) };
    return { objects, thing: under[0] ?? { box } };
  }
}

async function findObjects(photo, send) {
  try {
    const { scene } = await send("game", { inputs: photo.url });
    return scene.objects.filter(({ score }) => !(score < SURE_SCORE)).map(({ label, box }) => ({ label, box }));
  } catch (error) {
    if (error.message.startsWith("No object was found")) return [];
    throw error;
  }
}

async function ask({ photo, history, about, thing, context, child }, send) {
  const objects = photo.objects ?? (thing?.label && [thing]);
  const parameters = {
    num_questions: QUESTIONS,
    history: history.length ? history.map(({ question, answer }) => ({ question, answer })) : null,
    about: thing?.box ?? (about || null),
    context: context || null,
    audience: child ? "child" : null,
  };
  return { questions: await send("ask", { inputs: objects ? { image: photo.url, objects } : photo.url, parameters }) };
}

function rowOf({ lead_in, question, answer }) {
  const said = lead_in ? `${lead_in} ${question}` : question;
  return element("li", {}, element("span", { dir: "auto" }, said, element("q", {}, answer)));
}
