// A sheet over the photo, on which a box is drawn by dragging or with the arrow keys.

import { element } from "./dom.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.02;
const FIRST_BOX = [0.4, 0.4, 0.6, 0.6];

export class Sketch {
  #corners = null; // x and y of one corner and then of the other, as shares of the photo's sides
  #frame = element("div", { hidden: true });
  sheet = element("div", { className: "sketch", tabIndex: 0, role: "application", ariaLabel: "The new box" }, this.#frame);

  constructor() {
    this.sheet.onpointerdown = (start) => {
      const { x, y, width, height } = this.sheet.getBoundingClientRect();
      const sharesOf = ({ clientX, clientY }) => [(clientX - x) / width, (clientY - y) / height];
      this.sheet.setPointerCapture(start.pointerId);
      this.sheet.onpointermove = (now) => this.#set([...sharesOf(start), ...sharesOf(now)]);
    };
    this.sheet.onlostpointercapture = () => (this.sheet.onpointermove = null);
    this.sheet.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const moved = (share, at) => share + (event.shiftKey && at < 2 ? 0 : KEY_STEP * ARROWS[event.key][at % 2]);
      this.#set((this.#corners ?? FIRST_BOX).map(moved));
    };
  }

  // The box in the pixels of a photo, or null before anything is drawn.
  boxIn({ width, height }) {
    if (!this.#corners) return null;
    const [left, top, right, bottom] = this.#corners;
    return { xmin: left * width, ymin: top * height, xmax: right * width, ymax: bottom * height };
  }

  #set(corners) {
    const [x0, y0, x1, y1] = corners.map((share) => Math.min(Math.max(share, 0), 1));
    const [left, top, right, bottom] = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
    this.#corners = [left, top, right, bottom];
    this.#frame.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    this.#frame.hidden = false;
  }
}
