// A study's page: a participant's code, and then one item after another. `studies/routes.py` is the server's half.

import { Board, loadPhoto } from "./board.js";
import { element } from "./dom.js";
import { post, untilAnswered } from "./requests.js";

const SEEN_AFTER_MS = 500; // the longest double click that systems allow by default
const SLOW_MS = 1000;
const ADDRESS = location.pathname.split("/").pop();
const STORAGE_KEY = `askwell-study:${ADDRESS}`;
const ANSWERS = { yes: "Yes", no: "No", "n/a": "Not sure" };
const GONE = "The server no longer has a study at this address. Please tell the person who runs it.";

const byId = (id) => document.getElementById(id);
const grades = [...byId("grades").children];
const board = new Board(byId("item"), byId("scene"), choose);

let screen = null; // the server's last reply, while it has an item
let choice = null; // the index of the chosen object
let pending = null; // the request that the server hasn't answered yet, or has refused for now
let sending = false;
let seen = false;
let seenTimer;

// A reload sends this request: the pending one, or else one for the screen that is due.
function remember() {
  const request = pending ?? (screen && { do: "resume", code: screen.code });
  if (request) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(request));
  else sessionStorage.removeItem(STORAGE_KEY);
}

async function send(request) {
  [pending, sending] = [request, true];
  remember();
  enable();
  const slow = setTimeout(() => (byId("busy").textContent ||= "Waiting for the server…"), SLOW_MS);
  const onRetry = () => (byId("busy").textContent = "No connection. Keep this tab open; trying again…");
  try {
    show(...(await untilAnswered(() => fetchScreen(request), onRetry)));
  } catch (refusal) {
    showRefusal(refusal);
  }
  clearTimeout(slow);
  byId("busy").textContent = "";
  sending = false;
  remember();
  enable();
}

// An item is shown only together with its photo.
async function fetchScreen(request) {
  const reply = await post(ADDRESS, request);
  return [reply, reply.item?.photo ? await loadPhoto(reply.item.photo) : null];
}

// A response that was refused is kept, so that it can be sent once the study is back.
function showRefusal({ status, message }) {
  const unsaved = pending.do === "respond" ? " Your last response is not saved. Try again sends it once more." : "";
  if (pending.do === "join") pending = null;
  say({ problem: (status === 404 ? GONE : message) + unsaved });
  byId("entry").hidden = Boolean(screen);
  byId("retry").hidden = !pending;
  byId(pending ? "retry" : "code").focus();
  scrollTo(0, 0);
}

function say({ problem = "", notice = "" }) {
  byId("problem").textContent = problem;
  byId("notice").textContent = notice;
}

// Without an item, nothing of the participant stays in the page, since the next person may sit down at it.
function show(reply = {}, photo = null) {
  const { item, finished = false } = reply;
  [screen, pending] = [item ? reply : null, null];
  say(reply);
  byId("code").value = "";
  byId("retry").hidden = true;
  byId("item").hidden = !item;
  byId("entry").hidden = Boolean(item);
  byId("welcome").hidden = finished;
  byId("thanks").hidden = !finished;
  byId("progress").replaceChildren(...(item ? progressOf(reply) : []));
  if (item) showItem(item, photo, reply.answered + 1 === reply.total);
  (item ? byId("task") : finished ? byId("thanks").firstElementChild : byId("code")).focus({ preventScroll: true });
  scrollTo(0, 0);
}

function progressOf({ answered, total, code }) {
  return [`${answered + 1} of ${total}, as `, element("bdi", {}, code)];
}

function showItem({ scene, history, question }, photo, isLast) {
  board.show({ photo, width: photo?.naturalWidth, height: photo?.naturalHeight, ...scene });
  const turns = history.length ? history.map(turnOf) : [element("li", {}, "No question was asked.")];
  byId("dialogue").replaceChildren(...turns);
  byId("objects").replaceChildren(...(scene.objects ?? []).map(chipOf));
  byId("question").textContent = question;
  byId("last").hidden = !isLast;
  [choice, seen] = [null, false];
  clearTimeout(seenTimer);
  seenTimer = setTimeout(() => {
    seen = true;
    enable();
  }, SEEN_AFTER_MS);
}

function turnOf({ question, answer }) {
  return element("li", {}, element("span", { dir: "auto" }, question), element("b", { className: answer }, ANSWERS[answer]));
}

function chipOf({ label }, index) {
  const input = element("input", { type: "radio", name: "object", onchange: () => choose(index) });
  const chip = element("label", { className: "chip" }, input, element("b", {}, `${index + 1}`), ` ${label || "object"}`);
  chip.dataset.object = index;
  return chip;
}

// While a response is on its way, the choice stays the one that was sent.
function choose(index) {
  if (!pending) choice = index;
  byId("objects").querySelectorAll("input").forEach((input, each) => (input.checked = each === choice));
  board.mark("chosen", choice);
  enable();
}

// A screen takes a press only once it has been seen, so the second half of a double click does nothing.
function enable() {
  const ready = Boolean(screen) && seen && !pending;
  for (const grade of grades) grade.ariaDisabled = !ready;
  byId("confirm").ariaDisabled = !ready || choice === null;
  byId("take-back").ariaDisabled = !ready || !screen.last;
  byId("leave").ariaDisabled = sending || !seen;
  byId("retry").ariaDisabled = byId("join").querySelector("button").ariaDisabled = sending;
}

function onPress(button, action) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    if (button.ariaDisabled !== "true") action();
  });
}

function respond(value) {
  send({ do: "respond", code: screen.code, item: screen.item.token, value });
}

for (const grade of grades) onPress(grade, () => respond(Number(grade.value)));
onPress(byId("confirm"), () => respond(choice));
onPress(byId("join").querySelector("button"), () => send({ do: "join", code: byId("code").value }));
onPress(byId("take-back"), () => send({ do: "take_back", code: screen.code, item: screen.last }));
onPress(byId("retry"), () => send(pending));
onPress(byId("leave"), () => {
  show();
  remember();
});
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
  if (isPlain && screen?.item.question) grades.find((grade) => grade.value === event.key)?.click();
});

document.body.className = ADDRESS.split("-")[0];
const remembered = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
if (remembered) send(remembered);
else show();
