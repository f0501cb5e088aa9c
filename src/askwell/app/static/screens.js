// The browser's half of screens.py. Gradio runs it for each view, with its `element`, `props` and `server`.
//
// Actions go to the server one at a time, each with the state that the one before it left. A control's attributes:
//   data-do        its action
//   data-replaces  it starts a new screen, so whatever was asked for before it no longer counts
//   data-once      it responds to what is on screen, so it waits until that is current and has been seen
//   data-clears    the field to empty once the action is done
//   data-busy      what to say meanwhile

const SEEN_AFTER_MS = 500; // the longest double click that systems allow by default
const RETRY_MS = 1000;
const STORAGE_KEY = `askwell:${props.view}`;

const all = (selector) => [...element.querySelectorAll(selector)];
const one = (selector) => element.querySelector(selector);
const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

let { state, queue } = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? { state: {}, queue: [] };
let screen = { enabled: [], fields: {} };
let seen = false;
let seenTimer;

function save() {
  // An upload may be larger than the storage, and an automatic step follows from the state.
  const waiting = queue.filter((action) => action.do !== "upload" && !action.automatic);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ state, queue: waiting }));
  } catch {
    sessionStorage.removeItem(STORAGE_KEY); // An older state would come back as if it were this one.
  }
}

function ask(action, replaces = false) {
  queue = replaces ? [action] : [...queue.filter((each) => !each.automatic), action];
  say(".problem", "");
  save();
  enable();
  if (queue[0] === action) send(action);
}

// A reply counts only if its action is still the first in the queue.
async function send(action) {
  const wanted = () => queue[0] === action;
  say(".busy", action.busy ?? "");
  await sleep(1000 * (action.pause ?? 0));
  const slow = setTimeout(() => wanted() && !action.busy && say(".busy", "Waiting for the server…"), 1000);
  let reply;
  while (wanted() && !reply) {
    const sent = props.needs_photo.includes(action.do) ? state : { ...state, photo: "" };
    reply = await server.reply({ view: props.view, state: sent, do: action.do, fields: (await action.fields) ?? {} });
    if (!reply && wanted()) {
      clearTimeout(slow);
      say(".busy", "No connection. Nothing is lost; trying again…");
      await sleep(RETRY_MS);
    }
  }
  clearTimeout(slow);
  if (wanted() && reply.changes?.photo) await decoded(reply.changes.photo);
  if (wanted()) receive(action, reply);
}

function receive(action, reply) {
  queue.shift();
  state = { ...state, ...reply.changes };
  say(".busy", "");
  say(".problem", reply.problem ?? "");
  if (action.clears && !reply.problem) one(`[name=${action.clears}]`).value = "";
  if (reply.screen) show(reply.screen);
  const stuck = reply.problem && action.automatic;
  if (!queue.length && screen.next && !stuck) queue = [{ ...screen.next, automatic: true }];
  save();
  enable();
  if (queue.length) send(queue[0]);
}

function show(next) {
  for (const slot of all("[data-slot]")) slot.innerHTML = next.slots[slot.dataset.slot] ?? "";
  for (const part of all("[data-part]")) part.hidden = !next.parts.includes(part.dataset.part);
  for (const [name, value] of Object.entries(next.fields)) {
    if (value === screen.fields[name]) continue;
    for (const input of all(`[name=${name}]`)) {
      if (input.type === "radio") input.checked = input.value === value;
      else input.value = value;
    }
  }
  screen = next;
  one(".scene").classList.toggle("clickable", next.enabled.includes("point"));
  one("[data-part=answering]:not([hidden]) input")?.focus();
  showPicture(element, state.photo, next.ratio);
  choose(element, "");
  seen = false;
  clearTimeout(seenTimer);
  seenTimer = setTimeout(() => {
    seen = true;
    enable();
  }, SEEN_AFTER_MS);
}

// `aria-disabled` keeps the keyboard's focus where `disabled` would drop it.
function enable() {
  for (const button of all("button[data-do]")) {
    const once = "once" in button.dataset || button.dataset.do === "choose";
    const early = once && (queue.length > 0 || !seen);
    const unchosen = button.matches(".confirm") && !button.value;
    button.ariaDisabled = early || unchosen || !screen.enabled.includes(button.dataset.do);
  }
}

function say(selector, words) {
  for (const line of all(selector)) line.textContent = words;
}

function actionOf(control, extra = {}) {
  const inputs = all("input[name]").filter((input) => input.type !== "radio" || input.checked);
  const fields = { ...Object.fromEntries(inputs.map((input) => [input.name, input.value])), value: control.value };
  return { do: control.dataset.do, busy: control.dataset.busy, clears: control.dataset.clears, fields, ...extra };
}

function upload(file) {
  if (file.size > props.max_upload_mb * 2 ** 20) {
    return say(".problem", `${file.name}: larger than the limit of ${props.max_upload_mb} MB`);
  }
  const action = actionOf(one("[data-do=upload]"));
  const given = { ...action.fields, name: file.name };
  action.fields = new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ ...given, file: reader.result?.split(",").pop() ?? "" });
    reader.readAsDataURL(file);
  });
  ask(action, true);
}

element.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  event.preventDefault();
  if (button.ariaDisabled === "true") return;
  if (button.dataset.do === "upload") return one("[type=file]").click();
  if (button.dataset.do !== "choose") return ask(actionOf(button), "replaces" in button.dataset);
  choose(element, button.value);
  enable();
});
one(".scene").addEventListener("click", ({ clientX, clientY, currentTarget }) => {
  if (!screen.enabled.includes("point")) return;
  const { x, y, width, height } = currentTarget.getBoundingClientRect();
  ask({ do: "point", busy: "Looking at it…", fields: { value: `${(clientX - x) / width} ${(clientY - y) / height}` } });
});
element.addEventListener("input", ({ target }) => target.dataset.do && ask(actionOf(target)));
element.addEventListener("change", ({ target }) => {
  if (!target.files?.length) return;
  upload(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});
element.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

watchBoard(element);
enable();
if (!queue.length) queue = [{ do: "show" }];
send(queue[0]);
