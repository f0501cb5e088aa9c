// The picture: its photo, the tags of its boxes, which object is pointed at or chosen, and a box that is being drawn.

function decoded(photo) {
  return Object.assign(new Image(), { src: photo }).decode().catch(() => {});
}

function showPicture(view, photo, ratio) {
  const scene = view.querySelector(".scene");
  const image = view.querySelector(".photo");
  view.querySelector(".empty").hidden = Boolean(ratio);
  scene.hidden = !ratio;
  scene.style.setProperty("--ratio", ratio);
  image.hidden = !photo;
  if (!photo) image.removeAttribute("src");
  else if (image.getAttribute("src") !== photo) image.src = photo;
  view.querySelector(".sketch div").hidden = !view.querySelector("[name=box]")?.value;
  placeTags(scene);
}

// The choice is part of the screen, and goes with it. Only Confirm sends it.
function choose(view, index) {
  const confirm = view.querySelector(".confirm");
  if (!confirm) return;
  confirm.value = index;
  for (const object of view.querySelectorAll("[data-object]")) object.ariaPressed = object.value === index;
}

function watchBoard(view) {
  const scene = view.querySelector(".scene");
  new ResizeObserver(() => placeTags(scene)).observe(scene);
  const pointAt = ({ target }) => {
    const index = target.closest("[data-object]")?.value;
    for (const each of view.querySelectorAll("[data-object]")) each.classList.toggle("pointed", each.value === index);
  };
  view.addEventListener("pointerover", pointAt);
  view.addEventListener("focusin", pointAt);
  view.querySelector(".sketch").addEventListener("pointerdown", (start) => sketch(view, start));
}

// The field `box` follows the drag, with the corners as shares of the photo's sides.
function sketch(view, start) {
  const sheet = start.currentTarget;
  const frame = sheet.getBoundingClientRect();
  const span = (ends, origin, length) => ends.map((end) => Math.min(Math.max((end - origin) / length, 0), 1));
  sheet.setPointerCapture(start.pointerId);
  sheet.onlostpointercapture = () => (sheet.onpointermove = null);
  sheet.onpointermove = (now) => {
    const [left, right] = span([start.clientX, now.clientX], frame.x, frame.width).sort((a, b) => a - b);
    const [top, bottom] = span([start.clientY, now.clientY], frame.y, frame.height).sort((a, b) => a - b);
    view.querySelector("[name=box]").value = [left, top, right, bottom].join(" ");
    sheet.firstChild.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    sheet.firstChild.hidden = false;
  };
}

// Likeliest first, each tag takes the first spot at its box that covers no other tag and no small object.
// A tag without one shows only while its object is pointed at.
function placeTags(scene) {
  const frame = scene.getBoundingClientRect();
  const measured = [...scene.querySelectorAll(".tag")].map((tag) => {
    return { tag, box: tag.parentNode.getBoundingClientRect(), size: tag.getBoundingClientRect() };
  });
  const boxes = measured.map(({ box }) => box);
  const taken = [];
  for (const { tag, box, size } of measured.reverse().sort((a, b) => b.tag.dataset.rank - a.tag.dataset.rank)) {
    const spots = spotsAt(box, size).filter((spot) => shared(spot, frame) > 0.99 * area(spot));
    const hides = (spot) => boxes.some((other) => shared(spot, other) > 0.15 * area(other));
    const free = spots.find((spot) => !hides(spot) && !taken.some((other) => shared(spot, other) > 0));
    if (free) taken.push(free);
    const { x, y } = free ?? spots[0] ?? box;
    tag.classList.toggle("crowded", !free);
    tag.style.translate = `${x - box.x - tag.parentNode.clientLeft}px ${y - box.y - tag.parentNode.clientTop}px`;
  }
}

// Above the box, inside it, below it and beside it.
function spotsAt(box, { width, height }) {
  const columns = [box.left, box.right - width];
  const rows = [box.top, box.bottom - height];
  const corners = [
    ...[box.top - height, ...rows, box.bottom].flatMap((y) => columns.map((x) => [x, y])),
    ...[box.left - width, box.right].flatMap((x) => rows.map((y) => [x, y])),
  ];
  return corners.map(([x, y]) => new DOMRect(x, y, width, height));
}

function area(rectangle) {
  return rectangle.width * rectangle.height;
}

function shared(first, second) {
  const width = Math.min(first.right, second.right) - Math.max(first.left, second.left);
  const height = Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
