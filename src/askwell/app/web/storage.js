// Keeps a tab's states in the browser, so that they outlast a reload and a restart of the server.

// States share their large values, such as the photo, so each value is stored once.
// Where the storage is full, the oldest states are left out.
export function store(key, states) {
  const places = new Map();
  const placeOf = (value) => places.get(value) ?? places.set(value, places.size).get(value);
  const rows = states.map((state) => Object.entries(state).map(([name, value]) => [name, placeOf(value)]));
  try {
    sessionStorage.setItem(key, JSON.stringify({ values: [...places.keys()], rows }));
  } catch {
    if (states.length) store(key, states.slice(Math.ceil(states.length / 2)));
  }
}

export function restore(key) {
  const { values, rows = [] } = JSON.parse(sessionStorage.getItem(key)) ?? {};
  return rows.map((row) => Object.fromEntries(row.map(([name, place]) => [name, values[place]])));
}
