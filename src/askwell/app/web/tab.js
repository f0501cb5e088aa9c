// What Play and Ask share. A visitor's action makes a new state at once, and Undo brings the one before back.
// Whatever a state still needs from the server is its next step, which is dropped if the state changes first.

import { element } from "./dom.js";
import { post, Refusal, untilAnswered } from "./requests.js";
import { restore, store } from "./storage.js";

const SEEN_AFTER_MS = 500; // the longest double click that systems allow by default
const SLOW_MS = 20000;
const MAX_UPLOAD_MB = 25;
const MOST_STATES = 60;
const SLOW = "Still working. The first photo makes askwell download its models.";

// A subclass gives `withPhoto(photo)`, the first state for a photo or for null; `draw(state)`; and `nextStep(state)`,
// which is null or `{ busy, run }`. `run(send)` gives the changes to the state.
// `state.typed` is the text in the answer box, so it stays with its question.
export class Tab {
  #past = [];
  #step = new AbortController();
  #upload = new AbortController();
  #changedAt = -Infinity;
  #photo = null;

  constructor(id) {
    this.root = document.getElementById(id);
    this.storageKey = `askwell-page:${id}`;
  }

  start() {
    const file = this.find("[type=file]");
    this.control("upload").onclick = () => file.click();
    this.control("example").onclick = () => this.#open("example", {});
    file.onchange = () => {
      const [chosen] = file.files;
      file.value = "";
      if (chosen.size <= MAX_UPLOAD_MB * 2 ** 20) this.#open(`photo?name=${encodeURIComponent(chosen.name)}`, chosen);
      else this.complain(`${chosen.name}: larger than the limit of ${MAX_UPLOAD_MB} MB`);
    };
    this.control("typed").oninput = ({ target }) => (this.state.typed = target.value);
    this.onPress(this.control("undo"), () => this.#undo());
    this.root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    addEventListener("pagehide", () => store(this.storageKey, [...this.#past, this.state]));
    this.#past = restore(this.storageKey);
    this.#show(this.#past.pop() ?? this.withPhoto(null));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  control(name) {
    return this.find(`[name=${name}]`);
  }

  // The second half of a double click does nothing.
  onPress(target, action) {
    target.addEventListener("click", (event) => {
      if (target.matches("button")) event.preventDefault();
      if (target.ariaDisabled !== "true" && this.isSeen) action(event);
    });
    return target;
  }

  get isSeen() {
    return performance.now() - this.#changedAt > SEEN_AFTER_MS;
  }

  // A visitor's action, which Undo can take back.
  change(changes) {
    this.#past = [...this.#past, this.state].slice(-MOST_STATES);
    this.#act({ ...this.state, ...changes });
  }

  // Draw the same state again, after a change that needs no Undo.
  redraw() {
    const { state } = this;
    const hadFocus = this.root.contains(document.activeElement);
    this.find(".empty").hidden = Boolean(state.photo);
    this.find(".scene").hidden = !state.photo;
    this.control("undo").ariaDisabled = !this.#past.length;
    if (this.control("typed").value !== state.typed) this.control("typed").value = state.typed;
    this.draw(state);
    if (hadFocus && !this.root.querySelector(":focus")?.checkVisibility()) this.find(".status").focus({ preventScroll: true });
  }

  // The text in a field, or null after saying that it is too long.
  textIn(name, most) {
    const text = this.control(name).value.trim();
    if (text.length <= most) return text;
    this.complain(`That is too long. Please say it in at most ${most.toLocaleString("en")} characters.`);
    return null;
  }

  say(note, prompt) {
    this.find(".status .quiet").textContent = note;
    this.find(".status .prompt").textContent = prompt;
  }

  // It stays until the visitor's next action.
  complain(words) {
    this.find(".problem").textContent = words;
  }

  // The <img> of the state's photo.
  get image() {
    const src = this.state.photo.url;
    if (this.#photo?.src !== src) this.#photo = element("img", { className: "photo", alt: "The photo", draggable: false, src });
    return this.#photo;
  }

  #act(state) {
    this.#changedAt = performance.now();
    this.complain("");
    this.#show(state);
  }

  #undo() {
    this.#act(this.#past.pop());
  }

  async #open(url, body) {
    this.#upload.abort();
    const { signal } = (this.#upload = new AbortController());
    try {
      this.change(this.withPhoto(await this.#whileBusy("Uploading…", signal, (send) => send(url, body))));
    } catch (error) {
      if (!signal.aborted) this.complain(error.message);
    }
  }

  // An action that the server refuses is taken back, with what was typed for it.
  async #show(state) {
    this.#step.abort();
    const { signal } = (this.#step = new AbortController());
    this.state = state;
    this.redraw();
    const step = state.photo && this.nextStep(state);
    if (!step) return;
    try {
      const changes = await this.#whileBusy(step.busy, signal, step.run);
      this.#show({ ...state, ...changes });
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#show(this.#past.pop() ?? this.withPhoto(null));
      this.complain(error.message);
    }
  }

  async #whileBusy(words, signal, run) {
    const note = element("span", {}, words);
    const slow = setTimeout(() => (note.textContent = SLOW), SLOW_MS);
    const onRetry = () => (note.textContent = "No connection. Keep this tab open; trying again…");
    if (words) this.find(".busy").replaceChildren(note);
    try {
      const result = await run((url, body) => untilAnswered(() => post(url, body, signal), onRetry));
      signal.throwIfAborted();
      return result;
    } finally {
      clearTimeout(slow);
      note.remove();
    }
  }
}
