// Fills the element `#studies` with a link to each study that is served.

import { element } from "./dom.js";

const studies = await (await fetch("studies")).json();
document.querySelector("#studies").append(...studies.map(({ address, name }) => element("a", { href: address }, name)));
