// Boxes as the pipelines give them: `xmin`, `ymin`, `xmax` and `ymax`, in pixels.

const SAME_THING = 0.5; // intersection over union

export function area({ xmin, ymin, xmax, ymax }) {
  return Math.max(xmax - xmin, 0) * Math.max(ymax - ymin, 0);
}

export function holds({ xmin, ymin, xmax, ymax }, x, y) {
  return xmin <= x && x <= xmax && ymin <= y && y <= ymax;
}

// The index of the object whose box is most like `box`, or -1 if none is near enough to show the same thing.
export function twinOf(box, objects) {
  const overlaps = objects.map((item) => overlap(box, item.box));
  return overlaps.indexOf(Math.max(SAME_THING, ...overlaps));
}

function overlap(first, second) {
  const edge = (pick, name) => [name, pick(first[name], second[name])];
  const edges = [edge(Math.max, "xmin"), edge(Math.max, "ymin"), edge(Math.min, "xmax"), edge(Math.min, "ymax")];
  const shared = area(Object.fromEntries(edges));
  return shared / (area(first) + area(second) - shared);
}
