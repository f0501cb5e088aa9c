// A photo with a box and a number tag for each object.

import { element } from "./dom.js";

const MOST_COVERED = 0.15; // the share of any box that a tag may cover

export class Board {
  // `scene` is the element to draw in. Whatever else in `root` has `data-object` is marked along with its box.
  // A click on a box or on its tag calls `onPick` with the object's index.
  constructor(root, scene, onPick) {
    Object.assign(this, { root, scene, drawn: [] });
    new ResizeObserver(() => this.#placeTags()).observe(scene);
    scene.addEventListener("click", ({ target }) => indexAt(target) !== null && onPick(indexAt(target)));
    for (const type of ["pointerover", "focusin"]) {
      root.addEventListener(type, ({ target }) => this.mark("pointed", indexAt(target)));
    }
  }

  // `photo` is a loaded <img>, or null. Each object has a `box` in the pixels of `width` and `height`, and a `label`.
  // Its tag says its number, and without a photo its label too. It may be `hidden`, and have a `belief` and a `look`.
  show({ photo, width, height, objects = [] }) {
    this.drawn = objects.flatMap(({ box, label, hidden, belief = 0, look = "" }, index) => {
      if (hidden) return [];
      const words = photo ? `${index + 1}` : `${index + 1} ${label || "object"}`;
      const frame = element("div", { className: `box ${look}` });
      const tag = element("span", { className: `tag ${look}` }, words);
      frame.style.setProperty("--belief", belief);
      const edges = [box.ymin / height, 1 - box.xmax / width, 1 - box.ymax / height, box.xmin / width];
      frame.style.inset = edges.map((share) => `${100 * share}%`).join(" ");
      frame.dataset.object = tag.dataset.object = index;
      frame.ariaHidden = tag.ariaHidden = true;
      return { frame, tag, size: (box.xmax - box.xmin) * (box.ymax - box.ymin) };
    });
    this.drawn.sort((first, second) => second.size - first.size); // so that a small box lies on top
    this.scene.style.setProperty("--ratio", width / height);
    this.scene.replaceChildren(...(photo ? [photo] : []), ...this.drawn.flatMap(({ frame, tag }) => [frame, tag]));
    this.#placeTags();
  }

  // Give the class `name` to one object alone, or with null to none.
  mark(name, index) {
    for (const each of this.root.querySelectorAll("[data-object]")) each.classList.toggle(name, indexAt(each) === index);
  }

  // Smallest object first, each tag takes the first spot at its box that covers no other tag and no small object.
  // A tag without one shows only while its object is pointed at or chosen.
  #placeTags() {
    const scene = this.scene.getBoundingClientRect();
    const measured = this.drawn.map(({ frame, tag }) => {
      return { tag, box: frame.getBoundingClientRect(), size: tag.getBoundingClientRect() };
    });
    const taken = [];
    for (const { tag, box, size } of measured.reverse()) {
      const spots = spotsAt(box, size).filter((spot) => overlap(spot, scene) > 0.99 * area(spot));
      const hides = (spot) => measured.some((other) => overlap(spot, other.box) > MOST_COVERED * area(other.box));
      const free = spots.find((spot) => !hides(spot) && !taken.some((other) => overlap(spot, other) > 0));
      if (free) taken.push(free);
      const { x, y } = free ?? spots[0] ?? box;
      tag.classList.toggle("crowded", !free);
      tag.style.translate = `${x - scene.x}px ${y - scene.y}px`;
    }
  }
}

// The <img> for `show`. It is rejected if the photo doesn't arrive.
export function loadPhoto(src) {
  const photo = element("img", { className: "photo", alt: "The photo", draggable: false, src });
  return new Promise((resolve, reject) => Object.assign(photo, { onload: () => resolve(photo), onerror: reject }));
}

function indexAt(target) {
  const holder = target.closest("[data-object]");
  return holder && Number(holder.dataset.object);
}

// Inside the box, above it, below it and beside it.
function spotsAt(box, { width, height }) {
  const columns = [box.left, box.right - width];
  const rows = [box.top, box.bottom - height];
  const corners = [
    ...[...rows, box.top - height, box.bottom].flatMap((y) => columns.map((x) => [x, y])),
    ...[box.left - width, box.right].flatMap((x) => rows.map((y) => [x, y])),
  ];
  return corners.map(([x, y]) => new DOMRect(x, y, width, height));
}

function area(rectangle) {
  return rectangle.width * rectangle.height;
}

function overlap(first, second) {
  const width = Math.min(first.right, second.right) - Math.max(first.left, second.left);
  const height = Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top);
  return Math.max(width, 0) * Math.max(height, 0);
}
